/* Numbers subsets by the combinatorial number system. */
#include "equity/subsets.h"

uint64_t pf_choose(int n, int k) {
    uint64_t ways = n >= k;
    for (int i = 0; ways && i < k; i++)
        ways = ways * (uint64_t)(n - i) / (uint64_t)(i + 1);
    return ways;
}

uint64_t pf_subset_at(uint64_t index, int k) {
    uint64_t subset = 0;
    for (; k; k--) {
        int top = k - 1;
        while (pf_choose(top + 1, k) <= index)
            top++;
        subset |= UINT64_C(1) << top;
        index -= pf_choose(top, k);
    }
    return subset;
}
