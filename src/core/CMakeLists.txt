windup_library(windup core)
target_include_directories(windup PRIVATE . PUBLIC $<BUILD_INTERFACE:${PROJECT_SOURCE_DIR}/include>
                                                   $<INSTALL_INTERFACE:${CMAKE_INSTALL_INCLUDEDIR}>)
# A fused multiply-add rounds differently, so games need the first flag too if their hashes are to agree.
target_compile_options(windup PUBLIC -ffp-contract=off PRIVATE -fno-math-errno)
# Packing handles and counters into vectors makes wide loads of narrow stores, and each of those stalls.
target_compile_options(windup PRIVATE $<$<C_COMPILER_ID:GNU>:-fno-tree-slp-vectorize>)
target_link_libraries(windup PUBLIC m)
