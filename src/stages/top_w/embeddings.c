#include "embeddings.h"

#include "../../kernels/arena.h"
#include "../../kernels/maths.h"

size_t sieve_embeddings_size(uint32_t dim) {
    if (dim == 0 || dim > SIEVE_MAX_DIM) return 0;
    return sizeof(sieve_embeddings) + dim * (2 * sizeof(double) + sizeof(float));
}

static bool read_row(const sieve_embeddings *table, uint32_t token, float *values) {
    const void *row = table->read(table->user, token);
    if (row) sieve_widen(values, row, table->dim, table->dtype);
    return row != NULL;
}

/* Sums are taken about the first row, so that a large common offset costs no precision. */
static sieve_status measure(sieve_embeddings *table) {
    const uint32_t dim = table->dim;
    double *sums = table->statistics;
    double *squares = sums + dim;
    float *origin = (float *)(squares + dim);
    if (!read_row(table, 0, origin)) return SIEVE_BAD_EMBEDDINGS;
    memset(sums, 0, 2 * sizeof(double) * dim);

    enum { PIECE = 256 };
    const size_t width = table->dtype == SIEVE_F32 ? 4 : 2;
    for (uint32_t token = 0; token < table->rows; token++) {
        const char *row = table->read(table->user, token);
        if (!row) return SIEVE_BAD_EMBEDDINGS;
        for (uint32_t start = 0; start < dim; start += PIECE) {
            const uint32_t count = dim - start < PIECE ? dim - start : PIECE;
            float piece[PIECE];
            sieve_widen(piece, row + start * width, count, table->dtype);
            for (uint32_t i = 0; i < count; i++) {
                const double offset = (double)piece[i] - origin[start + i];
                sums[start + i] += offset;
                squares[start + i] += offset * offset;
            }
        }
    }
    for (uint32_t i = 0; i < dim; i++) {
        const double mean = sums[i] / table->rows;
        const double variance = squares[i] / table->rows - mean * mean;
        if (!isfinite(variance)) return SIEVE_BAD_EMBEDDINGS;
        sums[i] = origin[i] + mean;
        squares[i] = 1 / sqrt(greater(variance, 1e-6));
    }
    return SIEVE_OK;
}

sieve_status sieve_embeddings_init(void *memory, size_t size, uint32_t rows, uint32_t dim,
                                   sieve_dtype dtype, sieve_row_reader read, void *user,
                                   sieve_embeddings **embeddings) {
    const size_t needed = sieve_embeddings_size(dim);
    if (needed == 0 || rows == 0 || (unsigned)dtype > SIEVE_BF16 || !read) {
        return SIEVE_INVALID_OPTION;
    }
    if (!block_holds(memory, size, needed)) return SIEVE_OUT_OF_MEMORY;
    sieve_embeddings *table = memory;
    *table = (sieve_embeddings){rows, dim, dtype, read, user};
    const sieve_status status = measure(table);
    if (status == SIEVE_OK) *embeddings = table;
    return status;
}

sieve_status sieve_whiten(const sieve_embeddings *table, const uint32_t *tokens, uint32_t count,
                          float *vectors) {
    const uint32_t dim = table->dim;
    const uint32_t stride = stride_of(dim);
    const double *mean = table->statistics;
    const double *per_deviation = mean + dim;
    for (uint32_t t = 0; t < count; t++, vectors += stride) {
        if (!read_row(table, tokens[t], vectors)) return SIEVE_BAD_EMBEDDINGS;
        for (uint32_t i = 0; i < dim; i++) {
            vectors[i] = (float)((vectors[i] - mean[i]) * per_deviation[i]);
        }
        for (uint32_t i = dim; i < stride; i++) vectors[i] = 0;

        const double norm = sqrt(sieve_dot(vectors, vectors, stride));
        if (!isfinite(norm)) return SIEVE_BAD_EMBEDDINGS; /* the table has changed under us */
        const float per_norm = (float)(1 / greater(norm, 1e-12));
        for (uint32_t i = 0; i < dim; i++) vectors[i] *= per_norm;
    }
    return SIEVE_OK;
}
