# The libraries that Bezzel is built on. The installed package reads this file too, because a
# program that links our static libraries links theirs.

find_package(fmt REQUIRED)
find_package(nlohmann_json 3.11 REQUIRED)
find_package(pugixml 1.11 REQUIRED)
find_package(Threads REQUIRED)
find_package(Boost 1.74 REQUIRED COMPONENTS program_options)

# Makes the target bezzel::lib<name> for a C library that ships no CMake package.
function(bezzel_find_c_library name)
  find_library(BEZZEL_${name}_LIBRARY ${name} REQUIRED)
  find_path(BEZZEL_${name}_INCLUDE_DIR ${name}.h REQUIRED)
  if(NOT TARGET bezzel::lib${name})
    add_library(bezzel::lib${name} UNKNOWN IMPORTED)
    set_target_properties(bezzel::lib${name} PROPERTIES
                          IMPORTED_LOCATION ${BEZZEL_${name}_LIBRARY}
                          INTERFACE_INCLUDE_DIRECTORIES ${BEZZEL_${name}_INCLUDE_DIR})
  endif()
endfunction()

bezzel_find_c_library(csv)
bezzel_find_c_library(utf8proc)
bezzel_find_c_library(xlsxwriter)
bezzel_find_c_library(zip)

find_path(BEZZEL_Clp_INCLUDE_DIR ClpSimplex.hpp PATH_SUFFIXES coin clp/coin coin-or REQUIRED)
find_path(BEZZEL_CoinUtils_INCLUDE_DIR CoinFinite.hpp PATH_SUFFIXES coin coinutils/coin coin-or REQUIRED)
find_library(BEZZEL_Clp_LIBRARY Clp REQUIRED)
find_library(BEZZEL_CoinUtils_LIBRARY CoinUtils REQUIRED)
if(NOT TARGET bezzel::libclp)
  add_library(bezzel::libclp INTERFACE IMPORTED)
  target_include_directories(bezzel::libclp INTERFACE ${BEZZEL_Clp_INCLUDE_DIR} ${BEZZEL_CoinUtils_INCLUDE_DIR})
  target_link_libraries(bezzel::libclp INTERFACE ${BEZZEL_Clp_LIBRARY} ${BEZZEL_CoinUtils_LIBRARY})
endif()
