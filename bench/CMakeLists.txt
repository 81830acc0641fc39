# The programs that library.py and long_jobs.py time.
bezzel_add_program(model_driver model_driver.cpp models.cpp)
bezzel_add_program(queens_estimate queens_estimate.cpp)
foreach(program IN ITEMS model_driver queens_estimate)
  target_link_libraries(${program} PRIVATE bezzel::solvers)
endforeach()

# Prints the speed of the local search.
bezzel_add_program(local_moves local_moves.cpp)
target_link_libraries(local_moves PRIVATE bezzel::solvers)

# The models that sizes.py times.
bezzel_add_program(own_models own_models.cpp)
target_link_libraries(own_models PRIVATE bezzel::runner)

# The model that factory.py times.
bezzel_add_program(factory_driver factory.cpp)
target_link_libraries(factory_driver PRIVATE bezzel::solvers)
