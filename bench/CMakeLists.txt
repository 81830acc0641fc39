# kernel.py times this program.
bezzel_add_program(kernel_driver kernel_driver.cpp)
target_link_libraries(kernel_driver PRIVATE bezzel::solvers)
