/* libFuzzer's entry into our parsers. FUZZ_TARGET names one; the unit tests run them all on
 * tests/data/fuzz, which holds the seeds and each finding. */
#include "targets.h"

#include <stdint.h>
#include <stdlib.h>

int LLVMFuzzerTestOneInput(const uint8_t *bytes, size_t size);

int LLVMFuzzerTestOneInput(const uint8_t *bytes, size_t size) {
    if (!fuzz_run(getenv("FUZZ_TARGET"), bytes, size))
        abort();
    return 0;
}
