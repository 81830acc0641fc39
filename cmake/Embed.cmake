# Builds text files into the program. For gantt.css, <bezzel/embedded/gantt_css.hpp> defines the
# std::string_view bezzel::embedded::gantt_css.
function(bezzel_embed)
  foreach(path IN LISTS ARGN)
    get_filename_component(name ${path} NAME)
    string(MAKE_C_IDENTIFIER ${name} name)
    if(name IN_LIST taken)
      message(FATAL_ERROR "Two embedded files have the name of ${path}")
    endif()
    list(APPEND taken ${name})
    file(READ ${path} text)
    set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${path})
    configure_file(${CMAKE_CURRENT_FUNCTION_LIST_DIR}/embedded.hpp.in
                   ${BEZZEL_INCLUDE_DIR}/bezzel/embedded/${name}.hpp @ONLY)
  endforeach()
endfunction()
