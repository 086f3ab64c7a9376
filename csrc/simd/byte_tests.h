/* Tests for the backends whose comparisons give vectors of 255 or 0.
 *
 * v_and_differ is `holds && a != b`, v_choose is `holds ? yes : no`, and v_only_if and v_unless
 * give a or 0. The last three leave a as it is where the test fails. */
typedef vec test;
#define v_are_equal v_equal8
#define v_is_above v_above8
#define v_always() v_set8(255)
VEC test v_and_differ(test holds, vec a, vec b) { return v_and_not(holds, v_equal8(a, b)); }
#define v_both v_and
#define v_choose v_pick
#define v_only_if v_and
#define v_unless(holds, a) v_and_not(a, holds)
VEC vec v_add_if(test holds, vec a, vec b) { return v_add8(a, v_and(holds, b)); }

/* a, plus 16 for each test that holds. Such a test is 255, and in 16-bit lanes 255 * -257 is 1, so
 * one product counts them. */
#define v_add_sixteens(one, other, a)                                                              \
    v_add8(a, v_mul16(v_add16(one, other), CONSTANT(sixteen_over_255)))

VEC vec v_step_up_if(test holds, vec a) { return v_sub8(a, holds); }
#define v_step_down_if v_add8
