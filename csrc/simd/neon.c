/* The NEON backend, for little-endian 64-bit ARM; avx2.c says what each operation does. */
#include "simd/kernels.h"

#ifdef PF_ARM
#include <arm_neon.h>

#define VEC PF_INLINE
#define KERNEL static
#define VEC_BYTES 16

typedef uint16x8_t vec;

#define AS8 vreinterpretq_u8_u16
#define AS32 vreinterpretq_u32_u16
#define AS64 vreinterpretq_u64_u16
#define SIGNED8 vreinterpretq_s8_u16
#define SIGNED16 vreinterpretq_s16_u16
#define SIGNED32 vreinterpretq_s32_u16
#define OF8 vreinterpretq_u16_u8
#define OF32 vreinterpretq_u16_u32
#define OF64 vreinterpretq_u16_u64

VEC vec v_load(const uint8_t *from) { return OF8(vld1q_u8(from)); }
VEC void v_store(uint8_t *to, vec a) { vst1q_u8(to, AS8(a)); }
#define v_table v_load
#define v_load_parts(from, stride) v_load(from)
#define v_store_parts(to, stride, a) v_store(to, a)

VEC vec v_set8(uint8_t a) { return OF8(vdupq_n_u8(a)); }
#define v_set16 vdupq_n_u16
VEC int v_any(vec a) { return vmaxvq_u32(AS32(a)) != 0; }

#define v_and vandq_u16
#define v_or vorrq_u16
#define v_xor veorq_u16
#define v_and_not vbicq_u16
#define v_zero() v_set16(0)
VEC vec v_min8(vec a, vec b) { return OF8(vminq_u8(AS8(a), AS8(b))); }
VEC vec v_pack(vec a, vec b) { return OF8(vqmovn_high_u16(vqmovn_u16(a), b)); }
VEC vec v_add8(vec a, vec b) { return OF8(vaddq_u8(AS8(a), AS8(b))); }
VEC vec v_sub8(vec a, vec b) { return OF8(vsubq_u8(AS8(a), AS8(b))); }
VEC vec v_max8(vec a, vec b) { return OF8(vmaxq_u8(AS8(a), AS8(b))); }
VEC vec v_max_signed8(vec a, vec b) {
    return vreinterpretq_u16_s8(vmaxq_s8(SIGNED8(a), SIGNED8(b)));
}
VEC vec v_min_signed8(vec a, vec b) {
    return vreinterpretq_u16_s8(vminq_s8(SIGNED8(a), SIGNED8(b)));
}
VEC vec v_pack_signed16(vec a, vec b) {
    return vreinterpretq_u16_s8(vqmovn_high_s16(vqmovn_s16(SIGNED16(a)), SIGNED16(b)));
}
VEC vec v_pack_signed32(vec a, vec b) {
    return vreinterpretq_u16_s16(vqmovn_high_s32(vqmovn_s32(SIGNED32(a)), SIGNED32(b)));
}
#define v_add16 vaddq_u16
#define v_sub16 vsubq_u16
#define v_excess16 vqsubq_u16
#define v_min16 vminq_u16
#define v_mul16 vmulq_u16
#define v_shl16 vshlq_n_u16
#define v_shr16 vshrq_n_u16
VEC vec v_add64(vec a, vec b) { return OF64(vaddq_u64(AS64(a), AS64(b))); }
#define v_shl64(a, by) OF64(vshlq_n_u64(AS64(a), by))
#define v_rotate64(a, by) v_or(v_shl64(a, by), OF64(vshrq_n_u64(AS64(a), 64 - (by))))
VEC vec v_shuffle(vec table, vec index) { return OF8(vqtbl1q_u8(AS8(table), AS8(index))); }
#define v_shuffle_by_nibble(table, index) v_shuffle(table, v_and(index, v_set8(15)))
VEC vec v_zip_low8(vec a, vec b) { return OF8(vzip1q_u8(AS8(a), AS8(b))); }
VEC vec v_zip_high8(vec a, vec b) { return OF8(vzip2q_u8(AS8(a), AS8(b))); }
#define v_zip_low16 vzip1q_u16
#define v_zip_high16 vzip2q_u16
VEC vec v_zip_low32(vec a, vec b) { return OF32(vzip1q_u32(AS32(a), AS32(b))); }
VEC vec v_zip_high32(vec a, vec b) { return OF32(vzip2q_u32(AS32(a), AS32(b))); }
VEC vec v_zip_low64(vec a, vec b) { return OF64(vzip1q_u64(AS64(a), AS64(b))); }
VEC vec v_zip_high64(vec a, vec b) { return OF64(vzip2q_u64(AS64(a), AS64(b))); }

VEC vec v_mul_high16(vec a, vec b) {
    return vuzp2q_u16(OF32(vmull_u16(vget_low_u16(a), vget_low_u16(b))),
                      OF32(vmull_high_u16(a, b)));
}

#define v_count_bits16(a) vpaddlq_u8(vcntq_u8(AS8(a)))
#define v_quarter8(a) OF8(vshrq_n_u8(AS8(a), 2))
VEC vec v_add_byte_pairs(vec a) { return vpaddlq_u8(AS8(a)); }
#define HALF(a, h) (h ? vget_high_u8(AS8(a)) : vget_low_u8(AS8(a)))
#define v_add_steps(steps, rest, h)                                                                \
    vaddw_u8(vmull_u8(HALF(steps, h), vdup_n_u8(PF_VALUE_STEP)), HALF(rest, h))
VEC vec v_narrow(vec a, vec b) { return OF8(vuzp1q_u8(AS8(a), AS8(b))); }
#define v_in_order(a) (a)
#define v_in_order64(a) (a)
#define v_in_order16(a) (a)

VEC vec v_equal8(vec a, vec b) { return OF8(vceqq_u8(AS8(a), AS8(b))); }
VEC vec v_above8(vec a, vec b) { return OF8(vcgtq_s8(SIGNED8(a), SIGNED8(b))); }
VEC vec v_step_above8(vec a, vec b) { return v_sub8(a, v_above8(a, b)); }
#define v_pick vbslq_u16

#include "simd/byte_tests.h"

VEC vec v_unless16(vec a, vec b) { return v_and(vceqzq_u16(a), b); }
VEC vec v_or_else16(vec a, vec b) { return v_pick(vceqzq_u16(a), b, a); }
VEC vec v_choose_above16(vec a, vec b, vec yes, vec no) { return v_pick(vcgtq_u16(a, b), yes, no); }

#include "simd/vector_kernels.h"

const struct pf_kernels pf_neon_kernels = {VECTOR_KERNELS(PF_NEON)};
#endif
