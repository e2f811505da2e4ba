/* Making a scene agree with its file, in one job. All its entities are made first, then all that is solid, and
 * only then do hooks run, so that each finds the whole level there. */
#include "asset/table.h"
#include "base/hash.h"
#include "body/state.h"
#include "kernel/queue.h"
#include "procedure/procedure.h"
#include "scene/state.h"
#include "space/space.h"
#include <stdlib.h>

/* What is done about one thing. */
typedef struct Plan {
    const WuMember *old;            /* If it is to stay as it is, alive or not. */
    const WuRemembered *remembered; /* If its fields and states come from there. */
    WuEntity entity;
    bool is_new;
} Plan;

/* The handle that a thing had at the last visit or before an edit, and its place among the things. */
typedef struct Alias {
    WuEntity was;
    uint32_t thing;
} Alias;

typedef struct Placing {
    WuWorld *world;
    WuContext *cx; /* The scene's. */
    WuScope handle;
    WuLoadedScene *scene; /* Not to be used once a hook has run, unless is_there says so. */
    const WuSceneData *data;
    WuMembers old;
    WuRecollection recollection;
    WuRecollection remade; /* Members that an edit makes again. It never grows, since plans point into it. */
    Plan *plans;
    Alias *aliases;
    uint32_t alias_count;
} Placing;

static bool is_there(const Placing *placing) {
    return wu_loaded_scene(placing->world, placing->handle) != NULL;
}

static const WuKind *kind_of(const WuThing *thing) { return thing->kind ? thing->kind : WU_INFO(WuScenery); }

static WuThingStamp stamp_of(const WuThing *thing) {
    WuHasher hasher = {0};
    wu_hash_vec3(&hasher, thing->pose.position);
    wu_hash_vec3(&hasher, wu_vec3(thing->pose.yaw, thing->pose.pitch, thing->pose.roll));
    return (WuThingStamp){thing->key, thing->digest, thing->data_digest, hasher.state};
}

/* As it is set: in the world, unless it has a parent. */
static WuPose pose_of(const WuLoadedScene *scene, const WuThing *thing) {
    WuPose pose = thing->pose;
    if (thing->parent) return pose;
    pose.position = wu_add(scene->position, wu_rotate(pose.position, scene->yaw));
    pose.yaw = wu_wrap_angle(pose.yaw + scene->yaw);
    return pose;
}

static void set_pose(WuContext *cx, WuEntity entity, WuPose pose) {
    WuPose now = wu_local_pose(cx, entity);
    if (wu_distance(now.position, pose.position) > 0) wu_teleport(cx, entity, pose.position);
    if (now.yaw != pose.yaw) wu_set_yaw(cx, entity, pose.yaw);
    if (now.pitch != pose.pitch || now.roll != pose.roll) wu_set_tilt(cx, entity, pose.pitch, pose.roll);
}

static bool has_prefab(WuContext *cx, const WuThing *thing) {
    return thing->asset && wu_asset_status(cx->world, wu_asset_intern(cx, WU_ASSET_PREFAB, thing->asset,
                                                                      NULL)) == WU_ASSET_READY;
}

static void place_settings(Placing *placing) {
    WuLoadedScene *scene = placing->scene;
    const WuSceneData *data = placing->data;
    wu_scope_end(placing->cx, scene->settings);
    scene->settings = wu_scope_open(placing->cx);
    WuContext *cx = wu_in(placing->cx, scene->settings);
    if (data->floor) {
        WuFloor floor = *data->floor;
        floor.center = wu_add(scene->position, wu_rotate(floor.center, scene->yaw));
        floor.yaw += scene->yaw;
        wu_add_floor(cx, &floor);
    }
    if (data->lighting) wu_light_scene(cx, data->lighting, 1);
    scene->from_side = data->from_side && placing->world->space->solids.floor.side_view;
    if (scene->from_side) placing->data = data->from_side;
}

static void add_alias(Placing *placing, WuEntity was, uint32_t thing) {
    if (!wu_is_null(was)) placing->aliases[placing->alias_count++] = (Alias){was, thing};
}

static int compare_aliases(const void *a, const void *b) {
    WuEntity one = ((const Alias *)a)->was, other = ((const Alias *)b)->was;
    if (one.index != other.index) return one.index < other.index ? -1 : 1;
    return (one.generation > other.generation) - (one.generation < other.generation);
}

/* One that has been hidden stays so, whatever the edit. One that is only moved keeps its fields and states. */
static bool can_stay(const Placing *placing, const WuMember *old, const WuThing *thing) {
    WuContext *cx = placing->cx;
    if (old->guest) return !wu_alive(cx, old->entity) || wu_kind_of(cx, old->entity) == kind_of(thing);
    if (!wu_alive(cx, old->entity)) return true;
    const Plan *parent = thing->parent ? &placing->plans[thing->parent - 1] : NULL;
    return old->stamp.digest == thing->digest && !(old->unseen && has_prefab(cx, thing)) &&
           (thing->moves || old->stamp.pose_digest == stamp_of(thing).pose_digest) && (!parent || parent->old);
}

/* One whose looks or fittings have changed is made again, as if for another visit. */
static const WuRemembered *note_to_remake(Placing *placing, const WuMember *old, const WuThing *thing) {
    WuRecollection *remade = &placing->remade;
    if (old->guest || !thing->kind || !wu_shown(placing->cx, old->entity) ||
        !wu_array_reserve(placing->world->heap, remade, placing->old.count))
        return NULL;
    WuRemembered *noted = wu_array_push(placing->world->heap, remade);
    if (!noted) return NULL;
    *noted = (WuRemembered){.was = old->entity};
    wu_note_member(placing->world, old, noted);
    return noted;
}

static bool still_fits(const WuRemembered *remembered, const WuThing *thing) {
    return remembered->kind == kind_of(thing) &&
           (remembered->stamp.digest == thing->digest || remembered->stamp.data_digest == thing->data_digest);
}

static void make_plans(Placing *placing) {
    const WuSceneData *data = placing->data;
    for (uint32_t i = 0; i < placing->old.count; i++) {
        const WuThing *thing = wu_scene_thing(data, placing->old.items[i].stamp.key);
        if (thing) placing->plans[thing - data->things].old = &placing->old.items[i];
    }
    for (uint32_t i = 0; i < data->thing_count; i++) {
        const WuThing *thing = &data->things[i];
        Plan *plan = &placing->plans[i];
        const WuRemembered *remembered = wu_recollect(&placing->recollection, thing->key);
        if (plan->old && can_stay(placing, plan->old, thing)) {
            plan->entity = plan->old->entity;
            if (plan->old->guest && remembered) add_alias(placing, remembered->was, i);
            continue;
        }
        if (plan->old || remembered) add_alias(placing, plan->old ? plan->old->entity : remembered->was, i);
        if (plan->old) remembered = note_to_remake(placing, plan->old, thing);
        plan->old = NULL;
        plan->is_new = !remembered || !remembered->gone || thing->forgets;
        if (remembered && still_fits(remembered, thing)) plan->remembered = remembered;
    }
    qsort(placing->aliases, placing->alias_count, sizeof(Alias), compare_aliases);
}

static bool is_planned(const Placing *placing, const WuMember *old) {
    const WuThing *thing = wu_scene_thing(placing->data, old->stamp.key);
    return thing && placing->plans[thing - placing->data->things].old == old;
}

/* Lists the members that stay, with a place for each new one. */
static bool keep_members(Placing *placing) {
    WuMembers *members = &placing->scene->members;
    uint32_t count = placing->data->thing_count;
    for (uint32_t i = 0; i < placing->old.count; i++) count += placing->old.items[i].guest;
    if (!wu_array_reserve(placing->world->heap, members, count)) return false;
    for (uint32_t i = 0; i < placing->data->thing_count; i++) {
        const WuMember *old = placing->plans[i].old;
        members->items[members->count++] =
            old ? *old : (WuMember){.stamp = stamp_of(&placing->data->things[i])};
    }
    for (uint32_t i = 0; i < placing->old.count; i++) {
        const WuMember *old = &placing->old.items[i];
        if (old->guest && !is_planned(placing, old) && wu_alive(placing->cx, old->entity))
            members->items[members->count++] = *old;
    }
    return true;
}

static void renumber_members(const Placing *placing) {
    const WuMembers *members = &placing->scene->members;
    for (uint32_t i = 0; i < members->count; i++) {
        WuBelonging *belonging = wu_belonging(placing->world, members->items[i].entity);
        if (belonging && belonging->scene) belonging->member = i + 1;
    }
}

/* What an edit has taken out or changed. It is no longer a member, so it isn't remembered as gone. */
static void end_the_rest(Placing *placing) {
    for (uint32_t pass = 0; pass < 2; pass++) {
        for (uint32_t i = 0; i < placing->old.count; i++) {
            const WuMember *old = &placing->old.items[i];
            if (old->guest || is_planned(placing, old)) continue;
            if (pass == 0) wu_end_member(placing->world, old->entity);
            else if (!wu_alive(placing->cx, old->entity)) wu_queue_end_now(placing->world, old->entity);
        }
    }
}

static bool remembers_pose(const Plan *plan, const WuThing *thing) {
    return plan->remembered && plan->remembered->stamp.pose_digest == stamp_of(thing).pose_digest;
}

static bool was_edited(const Plan *plan, const WuThing *thing) {
    return plan->remembered && plan->remembered->stamp.digest != thing->digest;
}

static void make_entity(Placing *placing, uint32_t index) {
    const WuThing *thing = &placing->data->things[index];
    Plan *plan = &placing->plans[index];
    WuContext *cx = placing->cx;
    WuPose pose = remembers_pose(plan, thing) ? plan->remembered->pose : pose_of(placing->scene, thing);
    if (was_edited(plan, thing)) pose.scale = thing->pose.scale;
    WuEntity parent = thing->parent ? placing->plans[thing->parent - 1].entity : (WuEntity){0};
    bool attached = thing->parent && !(remembers_pose(plan, thing) && plan->remembered->detached);
    bool seen = has_prefab(cx, thing);
    if (attached && !wu_alive(cx, parent)) return;
    WuEntity entity = wu_entity_make(cx, kind_of(thing),
                                     &(WuShow){.asset = seen ? thing->asset : NULL,
                                               .position = pose.position,
                                               .yaw = pose.yaw,
                                               .scale = pose.scale});
    if (wu_is_null(entity)) return;
    if (!wu_scene_take(placing->world, placing->scene, entity, index + 1)) {
        wu_hide(cx, entity);
        return;
    }
    placing->scene->members.items[index] = (WuMember){stamp_of(thing),
                                                      entity,
                                                      parent,
                                                      thing->forgets,
                                                      thing->known,
                                                      .resumed = plan->remembered && plan->remembered->states,
                                                      .unseen = thing->asset && !seen};
    plan->entity = entity;
    if (attached) wu_attach(cx, entity, parent);
    set_pose(cx, entity, pose);
}

static void move_member(Placing *placing, uint32_t index) {
    const WuThing *thing = &placing->data->things[index];
    WuMember *member = &placing->scene->members.items[index];
    if (!member->guest && member->stamp.pose_digest != stamp_of(thing).pose_digest)
        set_pose(placing->cx, member->entity, pose_of(placing->scene, thing));
    member->stamp = stamp_of(thing);
}

static void add_zone(WuContext *cx, const WuThing *thing) {
    WuZoneShape zone = *thing->zone;
    WuPose pose = wu_pose(cx, cx->self);
    WuVec3 scale = wu_times(thing->stretch, pose.scale);
    zone.position = wu_scaled(zone.position, scale);
    zone.size = wu_scaled(zone.size, scale);
    zone.radius *= wu_max(scale.x, scale.z);
    if (thing->moves) {
        zone.follows = cx->self;
    } else {
        zone.position = wu_add(pose.position, wu_rotate(zone.position, pose.yaw));
        zone.yaw += pose.yaw;
    }
    wu_add_zone(cx, &zone);
}

static void furnish(const Placing *placing, const WuThing *thing, WuEntity entity) {
    const WuLoadedScene *scene = placing->scene;
    WuContext *cx = wu_as(placing->cx, entity);
    WuSolidFit fit = {thing->stretch, thing->moves};
    if (thing->stretch.x != 1 || thing->stretch.y != 1 || thing->stretch.z != 1) wu_stretch(cx, thing->stretch);
    if (thing->see_through) wu_see_through(cx);
    wu_entity_set_solidity(cx->world, entity, thing->solidity, fit);
    for (uint32_t i = 0; i < thing->solid_count; i++) wu_entity_add_solid(cx, thing->solids[i], fit);
    if (thing->zone) add_zone(cx, thing);
    if (thing->light) {
        WuLight light = *thing->light;
        light.entity = entity;
        wu_add_light(cx, &light);
    }
    if (thing->tiles && cx->world->scenes->tiler)
        cx->world->scenes->tiler(cx, &(WuTilesToPlace){thing->tiles, scene->asset, thing->key, scene->from_side,
                                                       thing->forgets ? (WuScope){0} : scene->memory});
}

static void bring(const Placing *placing, const WuComing *arrival) {
    WuContext *cx = placing->cx;
    const WuThing *own = wu_thing_of(placing->world, arrival->bring, NULL);
    if (!wu_alive(cx, arrival->bring)) return;
    WuEntity place = arrival->to[0] ? wu_scene_find(cx, placing->handle, arrival->to) : arrival->bring;
    bool stands_in = own && wu_same(place, arrival->bring);
    if (wu_is_null(place) || (wu_same(place, arrival->bring) && !own)) return;
    WuPose pose =
        stands_in ? pose_of(placing->scene, wu_scene_thing(placing->data, own->key)) : wu_pose(cx, place);
    wu_teleport(cx, arrival->bring, pose.position);
    wu_set_yaw(cx, arrival->bring, pose.yaw);
    wu_rigs_cut(placing->world);
}

static bool link_row(const Placing *placing, const WuThing *thing, const WuThingLink *link, WuValue *value) {
    const WuRowType *type = (const WuRowType *)link->field->inner;
    value->inner = wu_peek_row(placing->world, type, link->row);
    value->integer = value->inner ? wu_row_index_of(placing->cx, type, link->row) : 0;
    return value->inner || wu_report(placing->cx, WU_ERROR_NAME,
                                     "the scene \"%s\": %s \"%s\": %s: no table of %s in use has a row \"%s\"",
                                     wu_scene_address(placing->cx, placing->handle), thing->kind->type.name,
                                     thing->name, link->field->name, type->type.name, link->row);
}

static void fill_links(const Placing *placing, const WuThing *thing, char *data, bool only_places) {
    for (const WuThingLink *link = thing->links; thing->link_count && link < thing->links + thing->link_count;
         link++) {
        WuValue value = {0};
        if (only_places && link->field->type != WU_FIELD_VEC3) continue;
        if (link->row && !link_row(placing, thing, link, &value)) continue;
        if (!link->row) {
            WuEntity target = placing->plans[link->thing].entity;
            WuVec3 at = wu_alive(placing->cx, target)
                            ? wu_position(placing->cx, target)
                            : pose_of(placing->scene, &placing->data->things[link->thing]).position;
            value = (WuValue){.floats = {at.x, at.y, at.z},
                              .entity = wu_alive(placing->cx, target) ? target : (WuEntity){0}};
        }
        wu_field_set(link->field, data + link->offset, link->element, &value);
    }
}

/* Gives a handle from before the entity that its thing has now. False if it was no thing's. */
static bool follow_alias(const Placing *placing, WuEntity *handle) {
    const Alias *alias = bsearch(&(Alias){.was = *handle}, placing->aliases, placing->alias_count,
                                 sizeof(Alias), compare_aliases);
    if (alias) *handle = placing->plans[alias->thing].entity;
    return alias != NULL;
}

static void follow_if_entity(void *user, WuFieldType type, size_t offset, WuEntity *handle) {
    (void)offset;
    if (type == WU_FIELD_ENTITY) follow_alias(user, handle);
}

/* A handle to something that ended with the last visit is left as the show hook has set it. */
static void copy_fields(const Placing *placing, const WuType *type, char *to, const char *from,
                        uint64_t left_out) {
    for (uint32_t f = 0; f < type->field_count; f++) {
        const WuField *field = &type->fields[f];
        if (field->type == WU_FIELD_TRANSIENT || field->type == WU_FIELD_HANDLE || left_out >> f % 64 & 1)
            continue;
        bool by_element = field->type == WU_FIELD_STRUCT || field->type == WU_FIELD_ENTITY;
        if (!by_element) memcpy(to + field->offset, from + field->offset, field->size);
        for (uint32_t i = 0; by_element && i < wu_field_length(field); i++) {
            uint32_t offset = field->offset + i * wu_field_element_size(field);
            WuValue value = wu_field_get(field, from, i);
            if (field->type == WU_FIELD_STRUCT)
                copy_fields(placing, field->inner, to + offset, from + offset, 0);
            else if (wu_is_null(value.entity) || follow_alias(placing, &value.entity) ||
                     wu_alive(placing->cx, value.entity))
                wu_field_set(field, to, i, &value);
        }
    }
}

static void put_fields_back(const Placing *placing, const Plan *plan, void *data) {
    const WuRemembered *remembered = plan->remembered;
    if (remembered && remembered->data && data)
        copy_fields(placing, &remembered->kind->type, data, remembered->data, remembered->unknown);
}

/* Whatever its hooks have just done, what was remembered stands. */
static void put_back(const Placing *placing, uint32_t index) {
    const Plan *plan = &placing->plans[index];
    put_fields_back(placing, plan, wu_as(placing->cx, plan->entity)->data);
    if (remembers_pose(plan, &placing->data->things[index]))
        set_pose(placing->cx, plan->entity, plan->remembered->pose);
}

static void show(const Placing *placing, uint32_t index) {
    WuWorld *world = placing->world;
    const WuThing *thing = &placing->data->things[index];
    const Plan *plan = &placing->plans[index];
    const WuKind *kind = kind_of(thing);
    char *data = wu_alive(placing->cx, plan->entity) ? wu_cell_take(world->heap, kind->type.size) : NULL;
    if (!data) {
        wu_hide(placing->cx, plan->entity);
        return;
    }
    if (thing->data) memcpy(data, thing->data, kind->type.size);
    fill_links(placing, thing, data, false);
    if (was_edited(plan, thing) && plan->remembered->data)
        fill_links(placing, thing, plan->remembered->data, true);
    put_fields_back(placing, plan, data);
    if (thing->body) wu_set_body(placing->cx, plan->entity, thing->body);
    bool shown = wu_entity_appear(world, plan->entity, data);
    wu_cell_give(world->heap, data, kind->type.size);
    if (!shown) return;
    put_back(placing, index);
    if (!plan->remembered || !plan->remembered->states) {
        wu_machine_begin(world, plan->entity, wu_machine_find_state(&kind->machine, thing->state));
        put_back(placing, index);
    }
    wu_entity_announce(world, plan->entity);
}

/* Copies every shared struct out to `copies`, or back, and gives the bytes that they take. Those that have been
 * shared since the copies were made are left alone. */
static size_t copy_shared(WuWorld *world, char *copies, size_t room, bool back) {
    size_t size = 0;
    for (uint32_t i = 0; i < world->procedures->shared.count; i++) {
        WuShared *shared = world->procedures->shared.items[i];
        size_t whole = sizeof *shared + shared->type->size;
        if (copies && size + whole <= room && !back) memcpy(copies + size, shared, whole);
        if (copies && size + whole <= room && back &&
            memcmp(copies + size, (const char *)shared, offsetof(WuShared, node) + sizeof shared->node) == 0)
            memcpy(shared, copies + size, whole);
        size += whole;
    }
    return size;
}

/* A state that pays as it is entered has paid already, so what these hooks do to shared data is undone. */
static void resume_machines(const Placing *placing) {
    WuWorld *world = placing->world;
    char *copies = NULL;
    size_t size = copy_shared(world, NULL, 0, false);
    for (uint32_t i = 0; i < placing->data->thing_count; i++) {
        const Plan *plan = &placing->plans[i];
        if (!plan->remembered || !plan->remembered->states || !wu_shown(placing->cx, plan->entity)) continue;
        if (!copies && (copies = wu_heap_allocate(world->heap, size + 1, WU_BLOCK_SCRATCH)) != NULL)
            copy_shared(world, copies, size, false);
        wu_resume_quietly(world, plan->entity, plan->remembered);
        put_back(placing, i);
    }
    if (copies) copy_shared(world, copies, size, true);
    wu_heap_free(world->heap, copies);
}

static void place_things(Placing *placing, const WuComing *arrival) {
    const WuSceneData *data = placing->data;
    WuLoadedScene *scene = placing->scene;
    scene->lacks_prefab = false;
    for (uint32_t i = 0; i < data->thing_count; i++) {
        if (placing->plans[i].old) move_member(placing, i);
        else if (placing->plans[i].is_new) make_entity(placing, i);
        scene->lacks_prefab |= scene->members.items[i].unseen;
    }
    for (uint32_t i = 0; i < data->thing_count; i++) {
        const Plan *plan = &placing->plans[i];
        WuContext *own = wu_as(placing->cx, plan->entity);
        if (plan->is_new && !wu_is_null(own->self)) furnish(placing, &data->things[i], plan->entity);
        if (plan->old && own->data && placing->alias_count)
            wu_visit_handles(own->type, own->data, follow_if_entity, placing);
    }
    bring(placing, arrival);
    for (uint32_t i = 0; i < data->thing_count && is_there(placing); i++)
        if (placing->plans[i].is_new) show(placing, i);
    resume_machines(placing);
}

void wu_scene_place(WuWorld *world, WuScope handle, const WuComing *arrival) {
    WuContext root = wu_root_context(world);
    WuLoadedScene *scene = wu_loaded_scene(world, handle);
    Placing placing = {world, wu_in(&root, handle), handle, scene, .data = wu_scene_data(world, scene->asset)};
    place_settings(&placing);
    size_t count = placing.data->thing_count;
    placing.plans =
        wu_heap_allocate(world->heap, (count + 1) * (sizeof(Plan) + sizeof(Alias)), WU_BLOCK_SCRATCH);
    if (!placing.plans) return;
    placing.aliases = (Alias *)(placing.plans + count);
    if (!arrival->edit) scene->memory = wu_memory_for(world, scene);
    placing.recollection = wu_memory_take(world, scene->memory);
    placing.old = scene->members;
    scene->members = (WuMembers){0};
    make_plans(&placing);
    if (keep_members(&placing)) {
        renumber_members(&placing);
        end_the_rest(&placing);
        if (is_there(&placing)) place_things(&placing, arrival);
        wu_heap_free(world->heap, placing.old.items);
    } else {
        scene->members = placing.old;
    }
    wu_recollection_free(world, &placing.recollection);
    wu_recollection_free(world, &placing.remade);
    wu_heap_free(world->heap, placing.plans);
}
