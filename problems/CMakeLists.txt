bezzel_add_layer(problems)
if(TARGET bezzel_problems)
  target_link_libraries(bezzel_problems PUBLIC bezzel::csp)
endif()
