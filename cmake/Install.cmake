# What `cmake --install` puts where, and the Debian package that holds the same.

include(CMakePackageConfigHelpers)
set(package_dir ${CMAKE_INSTALL_LIBDIR}/cmake/bezzel)

install(TARGETS bezzel)
install(TARGETS bezzel_csp EXPORT bezzel-kernel)
install(TARGETS bezzel_solvers bezzel_problems bezzel_runner bezzel_all EXPORT bezzel-rest)
install(EXPORT bezzel-kernel NAMESPACE bezzel:: DESTINATION ${package_dir})
install(EXPORT bezzel-rest NAMESPACE bezzel:: DESTINATION ${package_dir})

install(CODE "set(bezzel_include_dir [[${CMAKE_INSTALL_INCLUDEDIR}]])")
install(SCRIPT cmake/InstallHeaders.cmake)
install(FILES LICENSE TYPE DOC)
install(DIRECTORY docs examples TYPE DOC)

write_basic_package_version_file(${PROJECT_BINARY_DIR}/bezzel-config-version.cmake
                                 COMPATIBILITY SameMinorVersion)
get_directory_property(with_mpi DIRECTORY solvers DEFINITION MPI_CXX_FOUND)
configure_file(cmake/bezzel-config.cmake.in bezzel-config.cmake @ONLY)
install(FILES cmake/Dependencies.cmake ${PROJECT_BINARY_DIR}/bezzel-config.cmake
              ${PROJECT_BINARY_DIR}/bezzel-config-version.cmake DESTINATION ${package_dir})

file(RELATIVE_PATH headers_from_libraries ${CMAKE_INSTALL_FULL_LIBDIR} ${CMAKE_INSTALL_FULL_INCLUDEDIR})
get_directory_property(mpi_libraries DIRECTORY solvers DEFINITION MPI_CXX_LIBRARIES)
list(JOIN mpi_libraries " " mpi_libraries)
configure_file(cmake/bezzel.pc.in bezzel.pc @ONLY)
install(FILES ${PROJECT_BINARY_DIR}/bezzel.pc DESTINATION ${CMAKE_INSTALL_LIBDIR}/pkgconfig)

set(CPACK_GENERATOR DEB)
set(CPACK_STRIP_FILES ON)
set(CPACK_PACKAGE_CONTACT "The Bezzel authors")
set(CPACK_DEBIAN_FILE_NAME DEB-DEFAULT)
set(CPACK_DEBIAN_PACKAGE_SECTION math)
set(CPACK_DEBIAN_PACKAGE_SHLIBDEPS ON)
# Only for building programs on the library.
set(development_packages
    coinor-libclp-dev libboost-program-options-dev libcsv-dev libfmt-dev libhwy-dev libpugixml-dev
    libutf8proc-dev libxlsxwriter-dev libzip-dev nlohmann-json3-dev)
if(with_mpi)
  list(APPEND development_packages libopenmpi-dev)
endif()
list(JOIN development_packages ", " CPACK_DEBIAN_PACKAGE_RECOMMENDS)
set(CPACK_DEBIAN_PACKAGE_SUGGESTS "minizinc, openmpi-bin")
include(CPack)
