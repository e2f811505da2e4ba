example_test(platformer windup_host)

# The PNGs are what their script draws.
find_package(Python3 REQUIRED COMPONENTS Interpreter)
add_test(NAME platformer-art COMMAND Python3::Interpreter -B ${PROJECT_SOURCE_DIR}/examples/platformer/art/draw.py --check)
