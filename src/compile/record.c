#include "compile/record.h"

#include "os/document.h"

static const Field step_fields[] = {
    FIELDS(StepCost, label, needs, makes),
    FIELDS(StepCost, milliseconds, cpu_milliseconds, megabytes, threads),
};
const Schema step_cost_schema = SCHEMA(StepCost, step_fields);

static const Field fields[] = {
    LIST_FIELD(CompileRecord, steps, step_fields),
    FIELDS(CompileRecord, name, refusal, in_full, audited, failed_with, node),
    FIELDS(CompileRecord, stepwise, divided, after_prefix, changed_by_dividing, ran, reused),
    FIELDS(CompileRecord, started, milliseconds, cpu_milliseconds, megabytes, restarts),
};
static const Schema schema = SCHEMA(CompileRecord, fields);

CompileRecord record_read(Arena *arena, const char *object) {
    CompileRecord record;
    document_recall(arena, str_fmt(arena, "%s.json", object), &schema, &record);
    return record;
}

void record_write(Arena *arena, const char *object, const CompileRecord *record) {
    document_save(str_fmt(arena, "%s.json", object), &schema, record,
                  &(Diagnostics){.arena = arena});
}

bool record_took_shortcuts(const CompileRecord *record) {
    return !record->in_full || record->stepwise;
}
