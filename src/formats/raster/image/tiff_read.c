/* Reads a TIFF file's pages as the planes of one grid. A palette's indices stay as they are. */
#include "formats/raster/geo/no_data.h"
#include "formats/raster/scan/tiff_stack.h"

typedef struct tiff_reader {
    fw_raster *raster;
    bool geographic;
    fw_tiff_page first;
    fw_raster_options options; /* for each page; without a channel that picks among the pages */
    fw_tiff_stack layout;
} tiff_reader;

/* Overviews and masks have directories too, but are not pages. */
static bool is_page(const fw_tiff *file) {
    uint32_t kind = 0;
    TIFFGetField(file->handle, TIFFTAG_SUBFILETYPE, &kind);
    return !(kind & (FILETYPE_REDUCEDIMAGE | FILETYPE_MASK));
}

/* With a stack, a mask on the way is read as that of the plane before. */
static fw_status next_page(fw_tiff *file, const tiff_reader *stack, size_t plane, bool *found) {
    for (*found = false; !*found && !TIFFLastDirectory(file->handle);) {
        if (!TIFFReadDirectory(file->handle)) {
            return fw_tiff_fail(file);
        }
        *found = is_page(file);
        FW_TRY(stack && plane != FW_SKIPPED_PAGE
                   ? fw_tiff_read_mask(file, &stack->first, plane, stack->raster)
                   : FW_OK);
        FW_TRY(fw_poll(file->pool->context, NULL, 0, 0));
    }
    return FW_OK;
}

/* Checks that the pages from the current one on are alike, and returns to it. */
static fw_status count_pages(fw_tiff *file, tiff_reader *stack) {
    const fw_tiff_page *first = &stack->first;
    tdir_t start = TIFFCurrentDirectory(file->handle);
    for (bool more = true; more; stack->layout.pages++) {
        fw_tiff_page page;
        FW_TRY(fw_tiff_describe(file, &stack->options, stack->geographic, &page));
        stack->first = stack->layout.pages == 0 ? page : *first;
        if (page.rows != first->rows || page.columns != first->columns ||
            page.bits != first->bits || page.pixels.type != first->pixels.type ||
            page.half != first->half || page.photometric != first->photometric) {
            return FW_REFUSE(file->pool->context,
                             "page %zu differs from the first in size or type; save "
                             "only the pages of one grid",
                             stack->layout.pages + 1);
        }
        FW_TRY(next_page(file, NULL, 0, &more));
    }
    return TIFFSetDirectory(file->handle, start) ? FW_OK : fw_tiff_fail(file);
}

static fw_status read_shades(fw_tiff *file, const fw_tiff_page *page, fw_shades *shades) {
    size_t values = (size_t)1 << page->bits;
    uint16_t *map[3];
    bool opacity = page->pixels.chosen + 1 == page->alpha;
    *shades = (fw_shades){.white = (double)values - 1,
                          .inverted = page->photometric == PHOTOMETRIC_MINISWHITE && !opacity,
                          .alpha = page->alpha,
                          .of_colours = page->pixels.brightness};
    if (page->photometric == PHOTOMETRIC_PALETTE && !opacity &&
        TIFFGetField(file->handle, TIFFTAG_COLORMAP, &map[0], &map[1], &map[2])) {
        uint16_t *palette;
        FW_TRY(FW_NEW(file->pool, palette, values));
        for (size_t at = 0; at < values; at++) {
            palette[at] =
                (uint16_t)fw_brightness(page->pixels.nav2, map[0][at], map[1][at], map[2][at]);
        }
        shades->palette = palette;
    }
    return FW_OK;
}

/* What the cells of a block hold if the file leaves it out. */
static uint64_t blank_cell(const fw_no_data *no_data, const fw_tiff_page *page) {
    uint64_t blank = no_data ? no_data->bits : 0;
    if (no_data && page->half) {
        fw_store_cell(&blank, page->pixels.type, fw_half_bits(no_data->value));
    } else if (no_data && !no_data->wide && fw_type_holds(page->pixels.type, no_data->value)) {
        fw_store_cell(&blank, page->pixels.type, no_data->value);
    }
    return blank;
}

static fw_status read_pages(fw_tiff *file, const tiff_reader *stack) {
    const fw_raster *raster = stack->raster;
    fw_type type = raster->cells.type;
    uint64_t blank = blank_cell(raster->masking.no_data, &stack->first);
    size_t size = (size_t)stack->first.rows * stack->first.columns * fw_type_size(type);
    tdir_t start = TIFFCurrentDirectory(file->handle);
    bool has_directories_below =
        TIFFGetField(file->handle, TIFFTAG_SUBIFD, &(uint16_t){0}, &(void *){0});
    bool more = true;
    for (size_t at = 0; more && at < stack->layout.pages; at++) {
        fw_tiff_page page;
        FW_TRY(fw_tiff_describe(file, &stack->options, stack->geographic, &page));
        size_t plane = stack->layout.planes ? stack->layout.planes[at] : at;
        if (plane != FW_SKIPPED_PAGE) {
            FW_TRY(fw_tiff_decode(file, &page, &blank, (char *)raster->cells.data + plane * size));
        }
        FW_TRY(next_page(file, stack, plane, &more));
    }
    if (stack->raster->masking.mask || !has_directories_below) {
        return FW_OK;
    }
    return TIFFSetDirectory(file->handle, start)
               ? fw_tiff_read_mask_below(file, &stack->first, stack->raster)
               : fw_tiff_fail(file);
}

static const char *note_about(const fw_tiff *file, const fw_tiff_page *page) {
    if (fw_tiff_short(file, TIFFTAG_ORIENTATION, ORIENTATION_TOPLEFT) != ORIENTATION_TOPLEFT) {
        return FW_TURNED_NOTE;
    }
    if (page->planar && page->pixels.brightness) {
        return "its planes are marked as colours, and are read as their brightness; for a volume, "
               "save it with photometric minisblack";
    }
    return NULL;
}

static fw_status describe_masking(const fw_tiff *file, const fw_tiff_page *page,
                                  const char *no_data, fw_raster *raster) {
    fw_masking *masking = &raster->masking;
    masking->bands = page->pixels.channels;
    masking->alpha = page->alpha;
    masking->brightness = page->pixels.brightness;
    fw_type type = page->half ? FW_F32 : page->pixels.type;
    if (no_data && !fw_parse_unbounded(no_data, FW_EITHER_MARK, &(double){0})) {
        return file->in->options->no_data_known || file->in->options->nav2
                   ? FW_OK
                   : FW_REFUSE(file->pool->context,
                               "the no-data value '%.40s' is not a number; give --no-data a value "
                               "or none",
                               no_data);
    }
    return no_data ? fw_parse_no_data(file->pool, no_data, type, &masking->no_data) : FW_OK;
}

static fw_status read_stack(fw_tiff *file, void *user) {
    tiff_reader *stack = user;
    fw_raster *raster = stack->raster;
    const fw_tiff_page *first = &stack->first;
    bool found = is_page(file);
    FW_TRY(found ? FW_OK : next_page(file, NULL, 0, &found));
    if (!found) {
        return FW_REFUSE(file->pool->context,
                         "its pages are only previews or masks; save the full image as a page");
    }
    const char *no_data;
    FW_TRY(fw_tiff_read_geo(file, raster, &no_data));
    stack->geographic = no_data || raster->geo.tagged;
    bool paged = fw_tiff_is_scan(file) && fw_tiff_short(file, TIFFTAG_SAMPLESPERPIXEL, 1) == 1;
    size_t channel = paged ? stack->options.file.channel : 0;
    stack->options.file.channel -= channel;
    FW_TRY(count_pages(file, stack));
    FW_TRY(describe_masking(file, first, no_data, raster));
    fw_tiff_stack *layout = &stack->layout;
    FW_TRY(fw_tiff_shape(file, first, layout));
    FW_TRY(channel ? fw_tiff_pick_channel(file->pool, channel, layout) : FW_OK);
    FW_TRY(
        fw_new_cells(file->pool, first->pixels.type, layout->dims, layout->shape, &raster->cells));
    bool shaded = !stack->geographic || file->in->options->nav2;
    if (first->pixels.type <= FW_U16 && !first->half && shaded) {
        raster->kind = FW_GRID_PICTURE;
        FW_TRY(read_shades(file, first, &raster->shades));
    }
    const char *note = note_about(file, first);
    FW_TRY(note ? fw_add_note(file->pool, &raster->notes, "%s", note) : FW_OK);
    FW_TRY(read_pages(file, stack));
    return first->half ? fw_widen_halves(file->pool, &raster->cells) : FW_OK;
}

fw_status fw_read_tiff(const fw_grid_input *in, fw_raster *raster) {
    fw_tiff file = {.pool = in->pool, .in = in, .descriptor = -1};
    tiff_reader stack = {.raster = raster, .options = *in->options, .layout.raster = raster};
    return fw_tiff_run(&file, "rm", read_stack, &stack);
}
