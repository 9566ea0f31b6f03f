/* OME-TIFF's description, in XML (schema 2016-06), through Expat.
 *
 * Each Pixels element is a series, and its TiffData elements say which page holds which plane. Some
 * may be in other files, so the axes are what this file's own pages span. */
#include <expat.h>
#include <math.h>

#include "base/utf8.h"
#include "formats/raster/scan/tiff_stack.h"

enum {
    AXES = 4, /* of a plane's place, in the order of LETTERS */
    UUID_SIZE = 128,
    LONGEST_XML = 1 << 28
};

static const char LETTERS[] = "IZCT";

typedef struct ome_series {
    size_t order[AXES]; /* its axes, slowest first */
    size_t lengths[AXES];
    fw_scan scan;
} ome_series;

/* A TiffData element. */
typedef struct ome_run {
    size_t page;
    size_t count;
    size_t place[AXES];
    char uuid[UUID_SIZE]; /* of its file; empty for this one */
} ome_run;

typedef struct ome_reader {
    fw_tiff_stack *stack;
    char uuid[UUID_SIZE];
    ome_series current;
    ome_series first; /* that has pages here; until one has, the first of all */
    size_t series;    /* that have pages here */
    bool counted;     /* the current one among them */
    bool in_uuid;
    ome_run run;
    size_t (*places)[AXES]; /* by page */
    size_t placed;          /* pages; more than there are if any is placed twice */
} ome_reader;

static const char *attribute(const char **attributes, const char *name, const char *otherwise) {
    for (; *attributes; attributes += 2) {
        if (strcmp(*attributes, name) == 0) {
            return attributes[1];
        }
    }
    return otherwise;
}

/* The attribute whose name is a start and a letter, which may be 0. */
static double number_of(const char **attributes, const char *start, char letter, double otherwise) {
    char name[32];
    double number;
    snprintf(name, sizeof name, "%s%c", start, letter);
    bool found = fw_parse_number(attribute(attributes, name, ""), '.', &number);
    return found && number >= 0 && number <= UINT32_MAX ? number : otherwise;
}

static void read_voxel(const char **attributes, fw_scan *scan) {
    const char *unit = attribute(attributes, "PhysicalSizeXUnit", "um");
    for (size_t axis = 0; axis < 3; axis++) {
        char name[] = "PhysicalSize?Unit";
        *strchr(name, '?') = "XYZ"[axis];
        scan->voxel[axis] = fw_convert_size(number_of(attributes, "PhysicalSize", "XYZ"[axis], 0),
                                            attribute(attributes, name, "um"), unit);
    }
    fw_name_unit(scan->voxel[0] > 0 ? fw_find_unit(unit, false) : NULL, scan->unit);
    fw_name_unit(fw_find_unit(attribute(attributes, "TimeIncrementUnit", "s"), true),
                 scan->time_unit);
    scan->interval = *scan->time_unit ? number_of(attributes, "TimeIncrement", 0, 0) : 0;
}

static void start_series(ome_reader *reader, const char **attributes) {
    const char *order = attribute(attributes, "DimensionOrder", "");
    ome_series *series = &reader->current;
    bool known = strlen(order) == 5 && fw_is_one_of("xyzct xyztc xyczt xyctz xytzc xytcz", order);
    order = known ? order : "XYZCT";
    *series = (ome_series){.lengths = {1}};
    for (size_t at = 1; at < AXES; at++) {
        char letter = (char)(order[5 - at] & ~' ');
        size_t axis = series->order[at] = (size_t)(strchr(LETTERS, letter) - LETTERS);
        size_t length = (size_t)number_of(attributes, "Size", letter, 1);
        size_t samples = reader->stack->samples; /* which count as channels */
        series->lengths[axis] =
            FW_MAX(letter == 'C' && length % samples == 0 ? length / samples : length, 1);
    }
    read_voxel(attributes, &series->scan);
    reader->first = reader->first.lengths[0] ? reader->first : *series;
    reader->counted = false;
}

static void start_run(ome_reader *reader, const char **attributes) {
    double usual = attribute(attributes, "IFD", NULL) ? 1 : 0;
    double count =
        number_of(attributes, "PlaneCount", 0, number_of(attributes, "NumPlanes", 0, usual));
    reader->run = (ome_run){.page = (size_t)number_of(attributes, "IFD", 0, 0),
                            .count = count > 0 ? (size_t)count : reader->stack->pages};
    for (size_t axis = 1; axis < AXES; axis++) {
        reader->run.place[axis] = (size_t)number_of(attributes, "First", LETTERS[axis], 0);
    }
}

/* A size on which the series disagree is unknown. */
static void count_series(ome_reader *reader) {
    fw_scan *kept = &reader->first.scan;
    const fw_scan *own = &reader->current.scan;
    reader->first = reader->series++ == 0 ? reader->current : reader->first;
    for (size_t axis = 0; axis < 3; axis++) {
        bool same = fw_convert_size(own->voxel[axis], own->unit, kept->unit) == kept->voxel[axis];
        kept->voxel[axis] = same ? kept->voxel[axis] : 0;
    }
    reader->counted = true;
}

/* The place of the series' next plane; false after the last. */
static bool step_on(const ome_series *series, size_t *place) {
    for (size_t at = AXES; at-- > 1;) {
        size_t axis = series->order[at];
        if (++place[axis] < series->lengths[axis]) {
            return true;
        }
        place[axis] = 0;
    }
    return false;
}

static void end_run(ome_reader *reader) {
    ome_run *run = &reader->run;
    size_t pages = reader->stack->pages;
    const char *uuid = fw_trim(run->uuid);
    if (!reader->current.lengths[0] ||
        (*uuid && *reader->uuid && strcmp(uuid, reader->uuid) != 0)) {
        return;
    }
    if (!reader->counted) {
        count_series(reader);
    }
    run->place[0] = reader->series - 1;
    for (bool more = true; more && run->count-- > 0 && run->page < pages && reader->placed <= pages;
         more = step_on(&reader->current, run->place)) {
        memcpy(reader->places[run->page++], run->place, sizeof run->place);
        reader->placed++;
    }
}

static bool is_named(const char *tag, const char *name) {
    const char *colon = strrchr(tag, ':');
    return strcmp(colon ? colon + 1 : tag, name) == 0;
}

static void on_start(void *user, const char *tag, const char **attributes) {
    ome_reader *reader = user;
    reader->in_uuid = is_named(tag, "UUID");
    if (is_named(tag, "OME")) {
        snprintf(reader->uuid, sizeof reader->uuid, "%s", attribute(attributes, "UUID", ""));
    } else if (is_named(tag, "Pixels")) {
        start_series(reader, attributes);
    } else if (is_named(tag, "TiffData")) {
        start_run(reader, attributes);
    }
}

static void on_text(void *user, const char *text, int size) {
    ome_reader *reader = user;
    size_t used = strlen(reader->run.uuid);
    if (reader->in_uuid) {
        snprintf(reader->run.uuid + used, UUID_SIZE - used, "%.*s", size, text);
    }
}

static void on_end(void *user, const char *tag) {
    ome_reader *reader = user;
    reader->in_uuid = false;
    if (is_named(tag, "TiffData")) {
        end_run(reader);
    }
}

/* What comes before a fault in the XML counts. Some writers put a Latin-1 micro sign in it. */
static fw_status parse(fw_context *context, const char *text, ome_reader *reader) {
    size_t size = strlen(text);
    if (size > LONGEST_XML) {
        return FW_REFUSE(context, "its OME-XML is longer than %d bytes", LONGEST_XML);
    }
    XML_Parser parser = XML_ParserCreate(fw_utf8_span(text, size) == size ? "UTF-8" : "ISO-8859-1");
    bool has_memory = parser != NULL;
    if (parser) {
        XML_SetUserData(parser, reader);
        XML_SetElementHandler(parser, on_start, on_end);
        XML_SetCharacterDataHandler(parser, on_text);
        (void)XML_Parse(parser, text, (int)size, XML_TRUE);
        has_memory = XML_GetErrorCode(parser) != XML_ERROR_NO_MEMORY;
        XML_ParserFree(parser);
    }
    return has_memory ? FW_OK : FW_FAIL(context, FW_ERROR_MEMORY, "out of memory in Expat");
}

/* Whether the pages fill a box of places, each once. Then it has their planes and its lengths. */
static bool fill_box(const ome_reader *reader, size_t *planes, size_t *lengths, bool *taken) {
    size_t pages = reader->stack->pages;
    size_t least[AXES];
    for (size_t axis = 0; axis < AXES; axis++) {
        size_t most = least[axis] = reader->places[0][axis];
        for (size_t page = 1; page < pages; page++) {
            least[axis] = FW_MIN(least[axis], reader->places[page][axis]);
            most = FW_MAX(most, reader->places[page][axis]);
        }
        lengths[axis] = most - least[axis] + 1;
    }
    bool fills = reader->placed == pages && fw_shape_cells(AXES, lengths) == pages;
    for (size_t page = 0; page < pages && fills; page++) {
        planes[page] = 0;
        for (size_t at = 0; at < AXES; at++) {
            size_t axis = reader->first.order[at];
            planes[page] = planes[page] * lengths[axis] + reader->places[page][axis] - least[axis];
        }
        fills = !taken[planes[page]];
        taken[planes[page]] = true;
    }
    return fills;
}

fw_status fw_read_ome(fw_tiff *file, const char *text, fw_tiff_stack *stack) {
    ome_reader reader = {.stack = stack};
    size_t lengths[AXES];
    size_t *planes;
    bool *taken;
    FW_TRY(FW_NEW_ZEROED(file->pool, reader.places, stack->pages));
    FW_TRY(FW_NEW_ZEROED(file->pool, taken, stack->pages));
    FW_TRY(FW_NEW(file->pool, planes, stack->pages));
    FW_TRY(parse(file->pool->context, text + strspn(text, " \t\r\n"), &reader));
    bool placed = fill_box(&reader, planes, lengths, taken);
    stack->planes = placed ? planes : NULL;
    stack->raster->scan = reader.first.scan;
    stack->raster->scan.mixed = !placed && reader.series > 1 && reader.placed == stack->pages;
    for (size_t at = 0; at < AXES && reader.first.lengths[0]; at++) {
        size_t axis = reader.first.order[at];
        fw_add_stack_axis(stack, LETTERS[axis], (placed ? lengths : reader.first.lengths)[axis]);
    }
    fw_free(file->pool, reader.places);
    fw_free(file->pool, taken);
    return FW_OK;
}

static void print_size(FILE *text, const char *name, double size, const fw_unit *unit) {
    char before[32];
    char after[64];
    snprintf(before, sizeof before, " %s=\"", name);
    snprintf(after, sizeof after, "\" %sUnit=\"%s\"", name, unit ? unit->ome : "reference frame");
    fw_print_unless_zero(text, before, size, after);
}

static void print_pixels(FILE *text, const fw_scan *scan, const fw_array *cells) {
    static const char *const TYPES[] = {
        [FW_U8] = "uint8", "uint16", "uint32",           [FW_I8] = "int8",
        "int16",           "int32",  [FW_F32] = "float", "double"};
    fprintf(text, " Type=\"%s\" DimensionOrder=\"", TYPES[cells->type]);
    for (size_t axis = cells->dims; axis-- > (scan->axes[0] == 'I');) {
        fputc(scan->axes[axis], text);
    }
    for (const char *letter = LETTERS + 1; *letter; letter++) {
        fprintf(text, "%.*s", !strchr(scan->axes, *letter), letter);
    }
    fputc('"', text);
    for (const char *letter = "XYZCT"; *letter; letter++) {
        fprintf(text, " Size%c=\"%zu\"", *letter, fw_scan_length(scan, cells, *letter));
    }
    const fw_unit *unit = fw_find_unit(scan->unit, false);
    const fw_unit *time = fw_find_unit(scan->time_unit, true);
    print_size(text, "PhysicalSizeX", scan->voxel[0], unit);
    print_size(text, "PhysicalSizeY", scan->voxel[1], unit);
    print_size(text, "PhysicalSizeZ",
               scan->depth_assumed && !strchr(scan->axes, 'Z') ? 0 : scan->voxel[2], unit);
    print_size(text, "TimeIncrement", time ? scan->interval : 0, time);
}

void fw_print_ome(FILE *text, const fw_scan *scan, const fw_array *cells) {
    size_t series = fw_scan_length(scan, cells, 'I');
    size_t planes = fw_row_count(cells) / fw_plane_height(cells) / series;
    fputs("<?xml version=\"1.0\" encoding=\"UTF-8\"?>"
          "<OME xmlns=\"http://www.openmicroscopy.org/Schemas/OME/2016-06\">",
          text);
    for (size_t at = 0; at < series; at++) {
        fprintf(text, "<Image ID=\"Image:%zu\"><Pixels ID=\"Pixels:%zu\"", at, at);
        print_pixels(text, scan, cells);
        fputc('>', text);
        for (size_t channel = 0; channel < fw_scan_length(scan, cells, 'C'); channel++) {
            fprintf(text, "<Channel ID=\"Channel:%zu:%zu\" SamplesPerPixel=\"1\"/>", at, channel);
        }
        fprintf(text, "<TiffData IFD=\"%zu\" PlaneCount=\"%zu\"/></Pixels></Image>", at * planes,
                planes);
    }
    fputs("</OME>", text);
}
