# check.sh adds this folder to its copy of the template, with the assets of tests/pack/fixtures.
add_executable(probe main.c)
target_link_libraries(probe PRIVATE Windup::host)
windup_assets(probe assets)
windup_ship(probe TITLE [[Probe <b> & "게임"]])
