# Installs the public header, the two archives, and the files that find_package(ndwindow) reads.
include(CMakePackageConfigHelpers)
include(GNUInstallDirs)

set(package_folder ${CMAKE_INSTALL_LIBDIR}/cmake/ndwindow)
set_target_properties(ndwindow_api PROPERTIES EXPORT_NAME ndwindow)
# The core's headers are not installed, so its archive does not go by the name that promises them.
set_target_properties(ndwindow_core PROPERTIES EXPORT_NAME internal)
install(TARGETS ndwindow_api ndwindow_core EXPORT ndwindow INCLUDES DESTINATION ${CMAKE_INSTALL_INCLUDEDIR})
install(DIRECTORY include/ndwindow TYPE INCLUDE)
install(EXPORT ndwindow NAMESPACE ndwindow:: FILE ndwindowConfig.cmake DESTINATION ${package_folder})

file(READ ${PROJECT_SOURCE_DIR}/package.json manifest)
string(JSON version GET "${manifest}" version)
set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${PROJECT_SOURCE_DIR}/package.json)
write_basic_package_version_file(ndwindowConfigVersion.cmake VERSION ${version} COMPATIBILITY SameMajorVersion)
install(FILES ${PROJECT_BINARY_DIR}/ndwindowConfigVersion.cmake DESTINATION ${package_folder})
