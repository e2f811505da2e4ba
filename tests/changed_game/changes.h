/* The ways in which the game in main.c is changed. Each is a program of its own, built with CHANGE set to it.
 */
#ifndef TESTS_CHANGED_GAME_CHANGES_H
#define TESTS_CHANGED_GAME_CHANGES_H

#define UNCHANGED 0
#define FIELDS_ADDED_REMOVED_AND_MOVED 1
#define FIELDS_RETYPED 2
#define ENUM_REORDERED 3
#define STATES_ADDED_AND_MOVED 4
#define TIMEOUT_LONGER 5
#define RENAMES_DECLARED 6
#define HOOKS_RENAMED 7
#define HOOKS_ADDED 8
#define WAITS_ADDED 9
#define WAIT_REWRITTEN 10
#define WAIT_REMOVED 11
#define FIELD_RENAMED 12
#define STATE_RENAMED 13
#define KIND_RENAMED 14
#define PROCEDURE_RENAMED 15
#define WAITS_RETUNED 16
#define LIKE_WAIT_ADDED 17
#define LISTENER_REMOVED 18
#define FORM_RENAMED 19
#define FIELDS_NARROWED 20

#endif
