/* The parts of a hand that the simulation and the vector share. Arrays go by seat. */
#ifndef PF_OFC_PLAY_H
#define PF_OFC_PLAY_H

#include "api/simulate.h"

/* What a seat brings to a hand. */
typedef struct {
    int dealt;
    int64_t repeats, stack;
    const pf_ofc_rules *rules; /* these allow a repeat only if the seat has one left */
} pf_ofc_seating;

/* What a seat in Fantasyland sets against, once the ordinary `boards` are finished. */
pf_ofc_problem pf_ofc_fantasyland_problem(const pf_sim_ofc_table *table,
                                          const pf_ofc_objective *objective,
                                          const pf_ofc_seating *seats, int seat, uint64_t cards,
                                          const pf_ofc_values *boards);

void pf_ofc_settle_hand(const pf_sim_ofc_table *table, const pf_ofc_seating *seats,
                        const pf_ofc_values *boards, pf_sim_ofc_record *out);

/* Fantasyland's carry-over: what a player brings to the next hand, having earned these cards. */
void pf_ofc_carry_over(pf_ofc_seating *player, int earned, int64_t repeats_allowed,
                       const pf_ofc_rules *rules, const pf_ofc_rules *no_repeat);

#endif
