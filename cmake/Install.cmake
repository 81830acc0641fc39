# What `cmake --install` puts where, and the Debian package that holds the same.

include(CMakePackageConfigHelpers)
set(package_dir ${CMAKE_INSTALL_LIBDIR}/cmake/bezzel)

install(TARGETS bezzel)
install(TARGETS bezzel_csp EXPORT bezzel-kernel)
install(TARGETS bezzel_solvers bezzel_problems bezzel_runner bezzel_all EXPORT bezzel-rest)
install(EXPORT bezzel-kernel NAMESPACE bezzel:: DESTINATION ${package_dir})
install(EXPORT bezzel-rest NAMESPACE bezzel:: DESTINATION ${package_dir})

install(FILES bezzel.hpp DESTINATION ${CMAKE_INSTALL_INCLUDEDIR}/bezzel)
install(DIRECTORY csp solvers problems cli DESTINATION ${CMAKE_INSTALL_INCLUDEDIR}/bezzel
        FILES_MATCHING PATTERN *.hpp PATTERN commands EXCLUDE)
install(FILES LICENSE TYPE DOC)
install(DIRECTORY docs examples TYPE DOC)

write_basic_package_version_file(${PROJECT_BINARY_DIR}/bezzel-config-version.cmake
                                 COMPATIBILITY SameMinorVersion)
install(FILES cmake/bezzel-config.cmake cmake/Dependencies.cmake
              ${PROJECT_BINARY_DIR}/bezzel-config-version.cmake DESTINATION ${package_dir})

set(CPACK_GENERATOR DEB)
set(CPACK_STRIP_FILES ON)
set(CPACK_PACKAGE_CONTACT "The Bezzel authors")
set(CPACK_DEBIAN_FILE_NAME DEB-DEFAULT)
set(CPACK_DEBIAN_PACKAGE_SECTION math)
set(CPACK_DEBIAN_PACKAGE_SHLIBDEPS ON)
# Only for building programs on the library.
set(CPACK_DEBIAN_PACKAGE_RECOMMENDS
    "libboost-program-options-dev, libcsv-dev, libfmt-dev, libutf8proc-dev")
set(CPACK_DEBIAN_PACKAGE_SUGGESTS "minizinc, openmpi-bin")
include(CPack)
