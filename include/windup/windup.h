/* Every header of the core library. The content and host libraries have content.h and host.h. */
#ifndef WINDUP_WINDUP_H
#define WINDUP_WINDUP_H

#include <windup/animation.h>
#include <windup/asset.h>
#include <windup/body.h>
#include <windup/camera.h>
#include <windup/checkpoint.h>
#include <windup/controls.h>
#include <windup/crowd.h>
#include <windup/draw.h>
#include <windup/entity.h>
#include <windup/event.h>
#include <windup/fields.h>
#include <windup/form.h>
#include <windup/input.h>
#include <windup/inspect.h>
#include <windup/instances.h>
#include <windup/layout.h>
#include <windup/log.h>
#include <windup/looks.h>
#include <windup/machine.h>
#include <windup/math.h>
#include <windup/matrix.h>
#include <windup/pose.h>
#include <windup/prefab.h>
#include <windup/procedure.h>
#include <windup/query.h>
#include <windup/random.h>
#include <windup/save.h>
#include <windup/scope.h>
#include <windup/settings.h>
#include <windup/sketch.h>
#include <windup/sound.h>
#include <windup/status.h>
#include <windup/table.h>
#include <windup/task.h>
#include <windup/text.h>
#include <windup/time.h>
#include <windup/trace.h>
#include <windup/types.h>
#include <windup/ways.h>
#include <windup/widget.h>
#include <windup/world.h>
#include <windup/zone.h>

#endif
