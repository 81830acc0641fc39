# The runner and the program.
