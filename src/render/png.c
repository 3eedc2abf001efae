#include "render/png.h"

#include <isa-l/igzip_lib.h>
#include <png.h>
#include <zlib.h>

#include "base/parallel.h"
#include "render/deflate.h"

/* Stripes are compressed separately, so that they stay in the cache and threads can share them. */
enum { STRIPE_BYTES = 1 << 19 };

/* Flat colour compresses best as it is. In a wider image, the row above is too far back for the
 * compressor to use cheaply, so each row is stored as its difference from that one. */
enum { WIDEST_UNFILTERED = 2400 };

/* A filtered stripe that shrinks this many times is almost all zeros. */
enum { BLANK_RATIO = 200 };

typedef struct {
    const Raster *raster;
    size_t row_bytes, stripe_rows, stripes;
    bool filtered;
    Text stream;
    uLong checksum;
} Deflating;

typedef struct {
    uint8_t *bytes;
    size_t length, plain_length;
    uint32_t checksum;
} Stripe;

VECTORISED static void pack_opaque(const uint32_t *pixels, size_t width, uint8_t *restrict out)
{
    enum { LITTLE = G_BYTE_ORDER == G_LITTLE_ENDIAN };
    const uint8_t *bytes = (const uint8_t *)pixels;
    for (size_t i = 0; i < width; i++) {
        out[3 * i] = bytes[4 * i + (LITTLE ? 2 : 1)];
        out[3 * i + 1] = bytes[4 * i + (LITTLE ? 1 : 2)];
        out[3 * i + 2] = bytes[4 * i + (LITTLE ? 0 : 3)];
    }
}

static void pack_transparent(const uint32_t *pixels, size_t width, uint8_t *out)
{
    for (size_t i = 0; i < width; i++) {
        uint32_t alpha = pixels[i] >> 24;
        for (int shift = 16; shift >= 0; shift -= 8)
            *out++ = (uint8_t)(alpha ? ((pixels[i] >> shift & 0xFF) * 255 + alpha / 2) / alpha : 0);
        *out++ = (uint8_t)alpha;
    }
}

static void pack_row(const Raster *raster, size_t row, uint8_t *out)
{
    const void *pixels = raster->pixels + row * raster->stride;
    *out++ = PNG_FILTER_VALUE_NONE;
    if (raster->kind == PIXELS_OPAQUE)
        pack_opaque(pixels, raster->width, out);
    else if (raster->kind == PIXELS_TRANSPARENT)
        pack_transparent(pixels, raster->width, out);
    else
        memcpy(out, pixels, raster->width);
}

VECTORISED static void subtract_row(uint8_t *restrict row, const uint8_t *restrict above,
                                    size_t bytes)
{
    row[0] = PNG_FILTER_VALUE_UP;
    for (size_t i = 1; i < bytes; i++)
        row[i] -= above[i];
}

static uint8_t *pack_rows(Pool *scratch, const Deflating *deflating, size_t first, size_t rows)
{
    size_t bytes = deflating->row_bytes;
    size_t above = deflating->filtered && first > 0;
    uint8_t *packed = NEW_ARRAY(scratch, uint8_t, (above + rows) * bytes);
    for (size_t row = 0; row < above + rows; row++)
        pack_row(deflating->raster, first - above + row, packed + row * bytes);
    for (size_t row = above + rows - 1; deflating->filtered && row > 0; row--)
        subtract_row(packed + row * bytes, packed + (row - 1) * bytes, bytes);
    return packed + above * bytes;
}

/* zlib is slower, but writes a run of zeros in a quarter of the bits that ISA-L does. */
static void recompress_runs(Stripe *stripe, uint8_t *plain, bool is_last)
{
    z_stream stream = {.next_in = plain,
                       .avail_in = (uInt)stripe->plain_length,
                       .next_out = stripe->bytes,
                       .avail_out = (uInt)deflate_room(stripe->plain_length)};
    if (deflateInit2(&stream, 1, Z_DEFLATED, -MAX_WBITS, 5, Z_RLE) != Z_OK)
        fail("cannot compress the image");
    deflate(&stream, is_last ? Z_FINISH : Z_FULL_FLUSH);
    deflateEnd(&stream);
    if (stream.avail_in || !stream.avail_out)
        fail("cannot compress the image");
    stripe->length = stream.total_out;
}

static void *deflate_stripe(void *context, size_t index, Pool *scratch)
{
    const Deflating *deflating = context;
    size_t first = index * deflating->stripe_rows,
           rows = MIN(deflating->stripe_rows, deflating->raster->height - first);
    size_t length = rows * deflating->row_bytes;
    uint8_t *plain = pack_rows(scratch, deflating, first, rows);

    Stripe *stripe = NEW(scratch, Stripe);
    *stripe = (Stripe){.plain_length = length, .checksum = isal_adler32(1, plain, length)};
    bool is_last = index + 1 == deflating->stripes;
    stripe->bytes = deflate_piece(scratch, plain, length, is_last, &stripe->length);
    if (deflating->filtered && stripe->length < length / BLANK_RATIO)
        recompress_runs(stripe, plain, is_last);
    return stripe;
}

static void join_stripe(void *context, size_t index, void *result, Pool *scratch)
{
    Deflating *deflating = context;
    const Stripe *stripe = result;
    text_append(&deflating->stream, stripe->bytes, stripe->length);
    deflating->checksum =
        adler32_combine(deflating->checksum, stripe->checksum, (z_off_t)stripe->plain_length);
}

static Text deflate_pixels(Pool *pool, const Raster *raster)
{
    static const size_t channels[] = {
        [PIXELS_OPAQUE] = 3, [PIXELS_TRANSPARENT] = 4, [PIXELS_MASK] = 1};
    Deflating deflating = {raster, 1 + raster->width * channels[raster->kind],
                           .stream = text_new(pool), .checksum = 1};
    deflating.filtered = raster->width > WIDEST_UNFILTERED && raster->kind != PIXELS_MASK;
    deflating.stripe_rows = divide_up(STRIPE_BYTES, deflating.row_bytes);
    deflating.stripes = divide_up(raster->height, deflating.stripe_rows);
    text_append(&deflating.stream, ZLIB_HEADER, strlen(ZLIB_HEADER));
    parallel_ordered((OrderedLoop){deflating.stripes, deflate_stripe, join_stripe,
                                   .context = &deflating, .share = progress_claim()});
    text_append(&deflating.stream, &(uint32_t){GUINT32_TO_BE((uint32_t)deflating.checksum)}, 4);
    return deflating.stream;
}

/* The file has its room before libpng starts, so this cannot fail across libpng's frames. */
static void append_bytes(png_structp png, png_bytep bytes, size_t length)
{
    text_append(png_get_io_ptr(png), bytes, length);
}

static void flush_nothing(png_structp png)
{
}

static void stop_on_error(png_structp png, png_const_charp message)
{
    png_longjmp(png, 1);
}

static void pass_over_warning(png_structp png, png_const_charp message)
{
}

static void set_palette(png_structp png, png_infop info, Colour colour)
{
    png_color colours[PNG_MAX_PALETTE_LENGTH];
    png_byte opacities[PNG_MAX_PALETTE_LENGTH];
    for (int i = 0; i < PNG_MAX_PALETTE_LENGTH; i++) {
        colours[i] =
            (png_color){(png_byte)lrint(255 * colour.red), (png_byte)lrint(255 * colour.green),
                        (png_byte)lrint(255 * colour.blue)};
        opacities[i] = (png_byte)i;
    }
    png_set_PLTE(png, info, colours, PNG_MAX_PALETTE_LENGTH);
    png_set_tRNS(png, info, opacities, PNG_MAX_PALETTE_LENGTH, NULL);
}

static void set_metadata(png_structp png, png_infop info, const Metadata *metadata)
{
    const char *const entries[][2] = {{"Title", metadata->title},
                                      {"Description", metadata->description},
                                      {"Software", metadata->software},
                                      {"Comment", metadata->fingerprint}};
    for (size_t i = 0; i < G_N_ELEMENTS(entries); i++)
        png_set_text(png, info,
                     &(png_text){PNG_ITXT_COMPRESSION_NONE, (char *)entries[i][0],
                                 .text = (char *)entries[i][1]},
                     1);
    png_uint_32 per_metre = (png_uint_32)lrint(metadata->dpi / 0.0254);
    png_set_pHYs(png, info, per_metre, per_metre, PNG_RESOLUTION_METER);
}

/* The only function that libpng's errors jump back to. */
static bool write_chunks(png_structp png, png_infop info, const Raster *raster,
                         const Metadata *metadata, const Text *stream)
{
    static const int colour_types[] = {PNG_COLOR_TYPE_RGB, PNG_COLOR_TYPE_RGB_ALPHA,
                                       PNG_COLOR_TYPE_PALETTE};
    if (setjmp(png_jmpbuf(png)))
        return false;
    png_set_IHDR(png, info, (png_uint_32)raster->width, (png_uint_32)raster->height, 8,
                 colour_types[raster->kind], PNG_INTERLACE_NONE, PNG_COMPRESSION_TYPE_DEFAULT,
                 PNG_FILTER_TYPE_DEFAULT);
    if (raster->kind == PIXELS_MASK)
        set_palette(png, info, raster->colour);
    if (metadata)
        set_metadata(png, info, metadata);
    png_write_info(png, info);
    png_write_chunk(png, (png_const_bytep) "IDAT", (png_const_bytep)stream->bytes, stream->length);
    png_write_chunk(png, (png_const_bytep) "IEND", NULL, 0); /* png_write_end() knows of no IDAT. */
    return true;
}

Text png_encode(Pool *pool, const Raster *raster, const Metadata *metadata)
{
    enum { CHUNK_ROOM = 4096 };
    Text stream = deflate_pixels(pool, raster), file = text_new(pool);
    text_reserve(&file,
                 stream.length + CHUNK_ROOM +
                     (metadata ? strlen(metadata->title) + strlen(metadata->description) : 0));
    png_structp png =
        png_create_write_struct(PNG_LIBPNG_VER_STRING, NULL, stop_on_error, pass_over_warning);
    png_infop info = png ? png_create_info_struct(png) : NULL;
    if (info)
        png_set_write_fn(png, &file, append_bytes, flush_nothing);
    bool written = info && write_chunks(png, info, raster, metadata, &stream);
    png_destroy_write_struct(&png, &info);
    if (!written)
        fail("cannot write the PNG");
    pool_release(pool, stream.bytes);
    return file;
}
