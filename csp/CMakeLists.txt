bezzel_add_layer(csp)
target_link_libraries(bezzel_csp PUBLIC fmt::fmt)
