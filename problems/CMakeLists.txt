bezzel_add_layer(problems)
target_link_libraries(bezzel_problems PUBLIC bezzel::csp
                      PRIVATE Boost::headers bezzel::libcsv bezzel::libutf8proc
                              bezzel::libzip pugixml::pugixml Threads::Threads)
