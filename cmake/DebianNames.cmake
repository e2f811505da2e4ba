# Run by cpack before it packs. Debian's own toybox, a set of shell commands, has /usr/bin/toybox, so the game keeps
# only its longer name.
file(GLOB program "${CPACK_TEMPORARY_DIRECTORY}/toybox/usr/bin/toybox")
if(program)
  file(RENAME "${program}" "${program}-nightmare")
endif()
