# The programs that kernel.py and long_jobs.py time.
foreach(program IN ITEMS kernel_driver queens_estimate)
  bezzel_add_program(${program} ${program}.cpp)
  target_link_libraries(${program} PRIVATE bezzel::solvers)
endforeach()

# The models that sizes.py times.
bezzel_add_program(own_models own_models.cpp)
target_link_libraries(own_models PRIVATE bezzel::runner)
