/* Tests for the backends whose comparisons give vectors of 255 or 0.
 *
 * v_and_differ is `holds && a != b`, v_choose is `holds ? yes : no`, and v_only_if and v_unless
 * give a or 0. The last three leave a as it is where the test fails. */
typedef vec test;
#define v_are_equal v_equal8
#define v_is_above v_above8
#define v_always() v_set8(255)
VEC test v_and_differ(test holds, vec a, vec b) { return v_and_not(holds, v_equal8(a, b)); }
#define v_choose v_pick
#define v_only_if v_and
#define v_unless(holds, a) v_and_not(a, holds)
VEC vec v_add_if(test holds, vec a, vec b) { return v_add8(a, v_and(holds, b)); }
VEC vec v_step_up_if(test holds, vec a) { return v_sub8(a, holds); }
#define v_step_down_if v_add8
