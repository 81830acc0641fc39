# Runs at install time. It installs the headers that users include, and those that they include.

set(headers
    bezzel.hpp
    cli/gantt/gantt.hpp
    csp/constraints/all.hpp
    csp/constraints/excess_rule.hpp
    csp/engine.hpp
    csp/forward_checking.hpp
    csp/mrv.hpp
    csp/propagation/completion.hpp
    csp/search.hpp
    problems/io/csv.hpp
    problems/io/names.hpp
    problems/io/text_reader.hpp
    problems/queens/model.hpp
    solvers/queens/classic.hpp
    solvers/queens/complete.hpp
    solvers/queens/construct.hpp
    solvers/queens/count.hpp
    solvers/queens/list.hpp)

set(done "")
while(headers)
  list(POP_FRONT headers header)
  list(APPEND done ${header})
  set(source ${CMAKE_CURRENT_LIST_DIR}/../${header})
  get_filename_component(folder ${header} DIRECTORY)
  get_filename_component(folder ${bezzel_include_dir}/bezzel/${folder} ABSOLUTE
                         BASE_DIR "${CMAKE_INSTALL_PREFIX}")
  file(INSTALL "${source}" DESTINATION "${folder}")

  file(STRINGS "${source}" includes REGEX "^#include <bezzel/")
  list(TRANSFORM includes REPLACE "^#include <bezzel/([^>]+)>.*" "\\1")
  list(APPEND headers ${includes})
  list(REMOVE_DUPLICATES headers)
  list(REMOVE_ITEM headers ${done})
endwhile()
