cmake_minimum_required(VERSION 3.14)
add_subdirectory("${CMAKE_CURRENT_SOURCE_DIR}/../src" "${CMAKE_CURRENT_BINARY_DIR}/shared")

# Flutter copies what this names into the app.
set(soda_nlu_bundled_libraries $<TARGET_FILE:soda_nlu> PARENT_SCOPE)
