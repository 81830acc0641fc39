# The runner is all but the program's own files: main.cpp and commands/.
bezzel_add_layer(runner EXCLUDE "^(main\\.cpp|commands/)")
target_link_libraries(bezzel_runner PUBLIC bezzel::solvers bezzel::problems nlohmann_json::nlohmann_json
                      PRIVATE Boost::program_options Threads::Threads bezzel::libcsv bezzel::libutf8proc
                              bezzel::libxlsxwriter)

file(GLOB_RECURSE web_files CONFIGURE_DEPENDS *.html *.css *.js)
bezzel_embed(${web_files})

file(GLOB_RECURSE commands CONFIGURE_DEPENDS commands/*.cpp)
bezzel_add_program(bezzel main.cpp ${commands})
target_link_libraries(bezzel PRIVATE bezzel::runner bezzel::minizinc)
set_target_properties(bezzel PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR})
set_source_files_properties(main.cpp PROPERTIES COMPILE_DEFINITIONS BEZZEL_VERSION="${PROJECT_VERSION}")
