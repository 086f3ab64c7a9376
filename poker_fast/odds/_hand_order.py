"""One hand of each class, best first. Written by ``python -m tools.hand_order``: do not edit."""

# Exact.
HOLDEM = """
AsAh KsKh QsQh JsJh TsTh 9s9h 8s8h AsKs 7s7h AsQs AsJs AsKh AsTs AsQh AsJh KsQs 6s6h As9s AsTh KsJs
As8s KsTs KsQh As7s As9h KsJh 5s5h QsJs Ks9s As5s As6s As8h KsTh QsTs As4s As7h Ks8s As3s QsJh Ks9h
As5h As6h Qs9s Ks7s JsTs As2s QsTh 4s4h As4h Ks6s Ks8h Qs8s As3h Ks5s Js9s Qs9h JsTh Ks7h As2h Ks4s
Qs7s Ks6h Ks3s Ts9s Js8s 3s3h Qs6s Qs8h Ks5h Js9h Ks2s Qs5s Ts8s Ks4h Js7s Qs4s Qs7h Ts9h Js8h Ks3h
Qs6h Qs3s 9s8s Ts7s Js6s Ks2h 2s2h Qs2s Qs5h Js5s Ts8h Js7h Qs4h 9s7s Js4s Ts6s Js3s Qs3h 9s8h 8s7s
Ts7h Js6h 9s6s Js2s Qs2h Ts5s Js5h Ts4s 9s7h 8s6s Js4h Ts6h 9s5s Ts3s 7s6s Js3h 8s7h Ts2s 8s5s 9s6h
Js2h Ts5h 9s4s 7s5s Ts4h 9s3s 8s6h 6s5s 8s4s 9s5h Ts3h 9s2s 7s6h 7s4s Ts2h 5s4s 8s5h 6s4s 8s3s 9s4h
7s5h 8s2s 7s3s 9s3h 6s5h 5s3s 6s3s 8s4h 9s2h 4s3s 7s4h 7s2s 5s4h 6s4h 5s2s 6s2s 8s3h 4s2s 8s2h 7s3h
5s3h 6s3h 3s2s 4s3h 7s2h 5s2h 6s2h 4s2h 3s2h
"""

# From 2,000,000 deals a hand, with the seed 1.
PINEAPPLE = """
AsAhTd AsAh9d AsAh8d AsAh6d AsAh7d AsAhTs AsAh5d AsAh9s AsAhJd AsAh6s AsAh7s AsAh8s AsAh4d AsAhJs
AsAh5s AsAhQd AsAhQs AsAh3d AsAh4s AsAhKd AsAhKs AsAh2d AsAh3s AsAh2s AsKhKd AsKsKh AsAhAd KsKh5d
KsKh8d KsKhTd KsKh7d KsKh6d KsKh9d KsKh5s KsKhTs KsKh8s KsKh4d KsKh7s KsKh9s KsKh6s KsKhJd KsKhJs
KsKh4s KsKhQd KsKh3d KsKhQs KsKh3s KsKh2d KsKh2s AsQsQh AsQhQd KsQsQh KsQhQd KsKhKd QsQh5d QsQh7d
QsQhTd QsQh6d QsQhTs QsQh9d QsQh8d AsJsJh QsQh5s QsQh7s QsQh6s QsQh9s QsQhJd QsQh4d QsQh8s QsQhJs
AsJhJd QsQh4s QsQh3d QsQh3s QsQh2d QsQh2s KsJsJh KsJhJd QsJsJh QsJhJd QsQhQd AsTsTh AsThTd JsJhTs
JsJhTd JsJh5d KsTsTh JsJh6d JsJh5s JsJh7d JsJh9d JsJh6s JsJh9s JsJh8d JsJh8s JsJh7s JsJh4d JsJh4s
KsThTd JsJh3d JsJh3s JsJh2d JsJh2s QsTsTh QsThTd JsTsTh JsThTd As9s9h JsJhJd As9h9d TsTh9s TsTh9d
TsTh5d TsTh5s Ks9s9h TsTh8s TsTh6d TsTh6s TsTh8d TsTh7s TsTh7d TsTh4d TsTh4s TsTh3d TsTh3s Ks9h9d
TsTh2d TsTh2s Qs9s9h Qs9h9d Js9s9h Js9h9d Ts9s9h Ts9h9d As8s8h As8h8d TsThTd Ks8s8h AsKsQh AsKhQs
Ks8h8d Qs8s8h AsKsJh 9s9h8s AsKhQh 9s9h7s Qs8h8d 9s9h5s 9s9h6s 9s9h8d 9s9h5d AsKhJs Js8s8h 9s9h7d
9s9h6d 9s9h4s 9s9h4d AsKsQs 9s9h3s AsKsTh 9s9h3d AsKs9h 9s9h2s 9s9h2d AsKhJh Js8h8d Ts8s8h AsKsJs
AsKhTs AsQsJh AsQhJs AsKh9s AsKs8h AsKhTh Ts8h8d AsKhQd AsKsTs AsKh9h AsKs9s As7s7h AsKs7h 9s8s8h
AsQsTh AsKh8s AsQhJh AsQs9h AsQsJs AsQhTs AsKhJd 9s8h8d AsKs8s AsKs6h AsKh8h AsKs5h AsKh7s AsKs7s
AsQhTh AsQs8h AsQh9s AsKhTd AsQsTs AsJsTh As7h7d Ks7s7h AsKh7h AsKh9d AsJhTs AsKs4h AsKh5s AsQs9s
AsKh6s AsQh9h AsJs9h AsQhJd AsQs7h AsKs6s AsQh8s AsKs5s AsKh6h AsKh8d AsKs3h Qs7s7h AsKh5h Ks7h7d
AsQs8s AsJsTs AsQs6h AsJhTh AsJh9s AsKh4s AsQs5h AsJs8h AsQh8h AsQh7s AsKh7d AsQhTd AsKs4s AsTs9h
AsKs2h Js7s7h Qs7h7d AsQs7s AsJs9s AsKh4h AsQh9d AsJh9h AsJh8s AsQs4h AsTh9s AsQh5s AsJs7h 8s8h7s
AsKh3s 9s9h9d AsKh6d AsQh6s AsQh7h AsKh5d 8s8h6s AsKs3s AsQs5s Js7h7d AsQs6s 8s8h5s Ts7s7h AsTs8h
AsJs8s 8s8h7d KsQsJh As6s6h 8s8h6d 8s8h5d 8s8h4s AsQh8d AsJs5h AsJhTd AsQs3h 8s8h3s AsJs6h KsQhJs
8s8h4d AsTs9s AsKh3h 8s8h3d AsJh8h 8s8h2s AsQh6h AsJh7s 8s8h2d AsQh4s AsQh5h AsKh2s AsTh9h AsTh8s
AsKs2s Ts7h7d AsKh4d AsQs4s AsJs7s KsQsTh AsTs7h 9s7s7h AsJh9d AsQs2h KsQhJh KsQs9h AsJh5s AsQh7d
AsJs4h KsQs8h AsTs8s AsKh2h KsQhTs AsJs5s AsJh6s KsQsJs AsQh3s AsJh7h AsQh4h Ks6s6h AsJs6s AsQs3s
9s7h7d AsTh8h AsTs5h KsQh9s AsTs6h AsTh7s AsKh3d AsQh5d 8s7s7h KsQhTh AsQh6d AsJh8d KsQs7h AsJs3h
As6h6d KsQh9h KsJsTh AsJh4s KsQh8s KsQsTs AsTh9d AsTs7s KsQs9s KsJhTs AsJs4s AsJh5h KsJs9h KsQh8h
KsQs6h AsQh2s KsQs8s AsJh6h 8s7h7d AsQh3h AsQs2s AsTs4h AsTh5s AsJs2h AsKh2d Qs6s6h AsQh4d AsJh7d
AsTs5s AsTh6s KsJs8h KsQh7s AsTh7h KsJh9s AsTs6s KsQs5h Ks6h6d KsQs7s As9s8h AsJh3s As9h8s KsQhJd
AsTh8d KsJhTh KsTs9h AsJs3s KsQh7h KsJsTs AsJh4h AsTs3h AsJh5d AsQh2h KsQh6s KsJh9h KsJs9s AsTh4s
KsQs6s KsJs7h AsJh6d KsTh9s AsQh3d KsJh8s AsTs4s Js6s6h KsQh6h KsQs4h KsTs8h Qs6h6d AsJh2s KsQhTd
KsJs8s AsTh6h AsJs2s AsTh5h KsQh9d As5s5h KsJh8h AsTs2h KsQh5s As9s7h AsTh7d KsQs5s KsTs9s KsQh8d
KsJs6h AsJh3h As9s8s KsTh9h AsJh4d KsQs3h KsQh5h Ts6s6h AsTh3s As9h7s KsJh7s KsTh8s AsTs3s AsQh2d
KsTs7h Js6h6d As9h8h KsJs7s KsJs5h AsTh4h KsTs8s KsQh4s AsTh5d KsQs4s KsQh7d As9s5h KsQs2h KsJh7h
KsTh8h As9s6h AsTh6d KsJhTd AsJh2h As8s7h As8h7s KsJh6s 7s7h6s KsQh4h AsJh3d AsTh2s KsJh9d Ts6h6d
AsTs2s As9s7s KsJs6s KsTh7s KsJs4h 9s6s6h 7s7h5s KsQh6d As9h5s KsTs6h Ks5s5h KsTs7s KsQs3s 7s7h4s
As9h6s KsQh3s AsTh3h 7s7h6d AsTh4d KsJh5s 7s7h5d KsJh8d KsJh6h KsJs5s As9s4h As9h7h 7s7h3s QsJsTh
QsJs9h 7s7h4d As9s5s As8s5h KsQh3h KsTh7h 7s7h2s QsJs8h As8s6h KsTh9d KsJs3h 8s8h8d KsQh5d QsJhTs
As9h8d QsJs7h AsJh2d KsTs5h 7s7h3d 9s6h6d 7s7h2d 8s6s6h As9s6s As8s7s KsQs2s KsJh5h As8h5s KsTh6s
KsQh2s Ks9s8h As8h6s KsJs4s QsJh9s KsJh4s As5h5d KsJs2h As9h4s KsTs6s QsTs9h AsTh2h As9s3h KsJh7d
QsJhTh AsTh3d Qs5s5h QsJs6h KsTs4h As8h7h KsQh2h QsJh9h KsTh8d Ks9h8s QsJh8s QsTs8h KsQh4d As8s4h
As9s4s QsTh9s 7s6s6h QsJh8h 8s6h6d QsJs9s As9h6h As8s5s As9h5h QsJsTs QsJs8s QsJh7s As7s5h KsTh6h
KsJh4h KsTh5s QsJs5h As7s6h QsJs7s QsTs7h As7h5s KsTs5s As8s6s QsJh7h KsJs3s KsJh6d As9h7d As9s2h
KsJh3s As7h6s Ks5h5d KsTs3h Ks9s7h QsTh9h As9h3s QsTh8s Ks9s8s AsTh2d QsTs9s As8h4s KsQh3d Ks9h8h
KsTh7d QsJh6s Js5s5h 7s6h6d As9s3s QsJs6s QsTs8s QsJs4h QsTh8h Ks9h7s As8s3h KsTs4s KsJh5d KsJs2s
KsTh4s KsJh3h KsTs2h As4s4h QsJh6h QsTs6h As8h6h As8s4s KsTh5h KsJh2s QsTh7s As8h5h As9h5d As7s4h
As7s5s As9h4h As8h7d QsTs7s QsJh5s QsJs5s Qs5h5d As6h5s QsTh7h As9h2s As9h6d Ks9s7s KsQh2d QsJs3h
As7s6s Ks9s6h QsJh5h As9s2s As6s5h As8s2h As7h4s KsJh2h KsTs3s As8h3s KsTh6d KsTh4h KsJh4d Ts5s5h
QsTs5h Ks9h7h KsTh3s QsJs4s QsTh6s QsJs2h QsJh9d QsJhTd QsTs6s QsJh4s As9h3h As8s3s QsJh8d Js5h5d
Ks9h6s As7s3h As7h6h As7h5h QsJh7d Qs9s8h As9h4d KsTs2s QsTs4h QsJh4h As8h5d As8h4h QsTh6h Ks9s5h
As7s4s As8h6d KsTh5d Ks8h7s Qs9h8s Ks8s7h KsTh2s KsJh3d KsTh3h As6s5s Ks9h8d As8h2s QsTh9d Ks9s6s
Ks4s4h 9s5s5h QsJs3s As6s4h JsTs9h As6h4s As8s2s QsJh6d QsTs5s As7h3s JsTs8h QsTh5s QsJh3s JsTs7h
Ts5h5d QsTh8d Qs9s7h QsTs3h As9h2h JsTs6h As7s2h QsJh3h Ks9h6h As9h3d JsTh9s Ks9s4h Qs9s8s Ks9h5s
KsTh4d Qs9h8h QsJs2s KsJh2d 6s6h5s KsTh2h QsTh7d JsTh9h As7s3s QsTh5h 8s5s5h QsTs4s QsJh5d As8h4d
QsTs2h As7h5d As6h5h QsJh2s QsTh4s Ks8s7s As8h3h JsTh8s Qs9h7s Ks9s5s JsTs5h Ks9h7d As7h4h 6s6h4s
As6s3h JsTh8h As7h6d Ks8h7h Ks8s6h 9s5h5d QsJh2h JsTs9s Ks9s3h JsTh7s Qs9s6h JsTs8s Qs9s7s JsTh7h
As7h2s JsTs7s As6s4s Qs4s4h As5s4h 6s6h5d Qs9h7h 6s6h3s As6h3s Ks8h6s QsTh4h KsTh3d JsTs6s As9h2d
JsTs4h QsTs3s JsTh6s As5h4s QsJh4d Ks9h4s 6s6h2s 6s6h4d As4h4d QsTh6d JsTh6h 7s5s5h As7s2s Ks7s6h
Ks9h5h Ks9s4s As8h2h QsTh3s As3s3h Ks7h6s 6s6h3d Ks9s2h 8s5h5d As6s2h Qs9h6s As8h3d 6s6h2d JsTs5s
QsTs2s JsTs3h KsTh2d As5s3h QsTh3h JsTh5s Qs9s6s As7h4d Ks8s5h Ks8s6s As7h3h Qs9s5h Qs8s7h As6h5d
As6s3s Ks9h6d QsJh3d 6s5s5h As6h4h JsTh5h QsTh2s Js4s4h Ks9h3s As6h2s Qs9h6h Ks9s3s QsTh5d Ks8h6h
JsTs4s Ks4h4d Qs8h7s Js9s8h 7s7h7d JsTs2h 7s5h5d As5h3s Ks8h5s Ks7s6s Qs9h8d JsTh4s Ks7s5h Ks9h4h
As8h2d Js9s7h QsTh2h As5s4s Js9h8s As5s2h JsTh4h QsJh2d Qs9s4h Ks7h6h Qs9h5s Ks8h7d Ks9s2s Ks7h5s
QsTh4d As6s2s Qs8s7s Ks9h2s Ks8s4h Qs8h7h Qs8s6h JsTs3s Js9s6h Qs9s5s As7h2h As7h3d Ks9h5d JsTh9d
6s5h5d Ks8s5s Js9h8h Qs4h4d JsTh7d JsTh8d Ts4s4h Ks9h3h Js9h7s Js9s8s As4s3h Qs9h7d JsTh3s As5s3s
Ks6s5h As6h3h Qs8h6s JsTh6d Qs9s3h JsTh3h As4h3s Js9h7h As5h2s As6h4d Ks6h5s JsTs2s Js9s7s Qs9h5h
Ks8h5h As5h4h QsTh3d Ks7s5s Ks7s4h Ks8h4s Ks3s3h Ks8s3h Js9s5h Qs9h4s Js9h6s Qs9s4s JsTh2s Qs8s6s
Ks9h2h Js9s6s Qs9s2h Ks9h4d Js4h4d JsTh5d As4s2h As7h2d Js9h6h JsTh2h As5s2s Ks7h5h Qs8h6h As2s2h
Ks8s4s Qs8s5h Ks8h6d Qs9h6d Ks7h4s Js8s7h Ks8s2h QsTh2d 9s4s4h As6h2h Ks6s5s As4h2s Js8h7s JsTh4d
Ks6s4h Ks7s3h Qs9s3s As6h3d Js9s4h Qs9h3s As5h3h Js9h5s Qs9h4h Qs8h5s Ks8h3s Ks9h3d As4s3s Qs7h6s
Js9s5s Ks7h6d Ts4h4d Qs7s6h Ks7s4s Ks6h5h Ks6h4s Js8s6h Ks8h4h Qs3s3h Ts9s8h Ts9s6h Ts9s7h Ks8s3s
Js9h5h Js8h7h 8s4s4h As5h4d Qs9s2s Js8s7s Qs8h7d Qs8s5s Js9s3h Ts9s5h 5s5h4s Ks5s4h JsTh3d Qs8s4h
Ts9h8s Qs9h2s Qs9h3h As3h3d Ks7s2h As3s2h Ks5h4s Qs9h5d As4s2s Ks8h5d Ks9h2d Ks7h3s Ks8h2s As3h2s
Qs8h5h Js8h6s Js9h8d Ks8s2s Ts9h8h As6h2d Ks7h4h Qs7s6s Ks6s3h As5h2h Js9s4s 5s5h3s 9s4h4d Ts9h7s
Js9h4s Js9s2h 7s4s4h Ks6s4s Qs7h6h Ts9h7h Js9h7d Ts9s4h Js8s6s Js8s5h Js8h6h Ks7s3s Ts9h6s JsTh2d
Ts9s7s Ts9h6h Ts9s6s Ts9s8s Qs9h2h 5s5h2s Ks7h5d As5h3d Ks8h3h Qs8h4s Qs7s5h As4h3h Qs8s3h Js3s3h
Ts9s5s Qs7h5s Qs8h6d Js9h4h 5s5h4d Ks5s3h Js9h6d Js9s3s Ks6h3s Ts9h5s Ks6h4h Ts9s3h Qs6s5h Qs8s4s
Qs9h4d Qs6h5s 8s4h4d Ts9h5h Ks5s4s Ks7h2s Ks6s2h 6s4s4h Js9h3s Js8h5s 5s5h3d Ks7s2s Js7s6h Qs8s2h
Ts8s7h 5s5h2d Ks8h2h Ks8h4d Js8s5s Ks3h3d Ks5h3s Ts9s2h Ks6h5d Js9s2s Ts9s4s Js9h3h As3s2s Ks7h3h
Ts8s6h Js7h6s As5h2d Ks6s3s Ks5h4h Ts9h4s Ts8h7s Js8h5h Qs7s5s 5s4s4h Qs8h4h 7s4h4d Qs9h3d Js8s4h
As4h2h Js9h2s Js9h5d Ts3s3h Qs6s5s Qs8h3s Qs7h5h Ks5s2h Ts9h4h Ts8h7h Ks7h4d Qs8s3s Ts8s5h Qs7s4h
Ks2s2h Ts9s3s Ks6h2s Qs6h5h Js7h6h As4h3d Js8h7d Js7s6s Ts8h6s Js9h2h Ts8s7s Ks5s3s Ks4s3h Qs8h5d
Js7s5h Qs3h3d Ks8h3d Ts9h3s Qs6s4h Ts8h6h Ts8s6s Ks6s2s Ks6h3h 6s4h4d Qs9h2d Ks4h3s Ts9h3h Qs7h4s
Qs8s2s Js8h4s Ts9s2s Js7h5s Ks7h2h Qs8h2s 6s6h6d Js8s3h Qs6h4s Qs7h6d Ks5h2s Js8s4s Js9h4d Qs5s4h
Js8h6d Ts8h5s Ts9h2s Ts8s5s Ks6h4d Qs8h3h Ts8s4h Ks5h3h Ks8h2d 9s3s3h Qs5h4s As4h2d Ts9h8d Ts9h7d
Ts9h6d Js7s5s Ts9h2h Ts8h5h 5s4h4d Js8s2h As2h2d Qs7s4s Ts7s6h Js3h3d As3h2h Js8h4h Ks7h3d Qs7s3h
Ks4s2h Ks5s2s Js7h5h Ts9h5d Qs2s2h Qs6s4s Ts7h6s Qs8h2h Js9h3d Ks4s3s Qs6s3h Qs7h4h Ks5h4d Ks6h2h
Qs8h4d Ks4h2s Js7s4h Qs6h4h Js8h3s Js8s3s Js6h5s Qs5s4s Ts7s5h Ts8s3h Ts7h6h Qs7h3s Ts8s4s Ts3h3d
Js6s5h Js8h5d Ts8h4s Ts7s6s Ts9h4d Qs7s2h 8s3s3h Ks7h2d Qs5h4h Js9h2d 9s8s7h Qs5s3h Qs7h5d Js7h4s
9s8s6h 9s8s5h Ks5h2h Ts8s2h Qs6h3s Js8s2s Ks6h3d Ts8h4h Qs6h5d Js8h2s Qs7s3s As3h2d Ks4h3h Ts7h5s
9s8h7s 9s8s4h Js2s2h Js8h3h 9s8h7h Qs5h3s Ks4s2s Ts9h3d Qs6s2h Js7h6d Ks3s2h Js7s4s Js6s5s Ts7s5s
Js6h5h 7s3s3h Ts8h7d Qs8h3d Ks3h2s Ts7h5h Qs6s3s 9s8h6s 9s3h3d 9s8h6h Ts7s4h Ks5h3d Ts8s3s Qs7h2s
4s4h3s Ts8h6d Js7h4h Js7s3h 9s8s3h Js8h2h 9s8h5s Ts8h3s 9s8s7s 9s8h5h Ts9h2d Qs7h3h 9s8s5s 9s8s6s
Qs5s3s Qs7s2s Ks6h2d Qs5s2h 6s3s3h Qs8h2d Js8h4d Ts8s2s Qs6h3h 9s8s2h Js5s4h Js6s4h Qs4s3h 4s4h2s
Ts6s5h Js5h4s Qs6h2s 9s8s4s Ts2s2h Ts8h5d Js6h4s Ts7h4s Ts8h3h Ks2h2d Qs4h3s Ts8h2s Ks4h2h 8s3h3d
9s8h4s Js7h5d Qs5h3h 9s7s6h Ts6h5s 9s8h4h 5s3s3h Js7h3s Ts7s4s Qs7h4d Qs6s2s Js7s2h 9s7s5h Qs6h4d
9s7h6s Ks3s2s Qs5h2s Ts8h2h Js7s3s Ts7h4h Ks5h2d 9s8s3s Ts6h5h 9s7h6h Ts7s3h Js5s4s Ts6s5s Qs7h2h
Js6s4s Js5h4h Ks4h3d 9s8h3s 7s3h3d 9s7s4h 4s4h3d Qs5h4d 9s7h5s Qs2h2d Js8h3d Qs5s2s Qs4s2h Js6h4h
Ts7h6d 9s8s2s Ts6s4h 9s7s6s Ts8h4d 4s3s3h Js7h3h 9s8h3h 4s4h2d 9s7h5h Qs4s3s 9s2s2h 9s7s5s Qs6h2h
Js5s3h 9s8h2s Js7h2s Ts6h4s Js6s3h Qs4h2s 6s3h3d Ts7s2h Ts7h3s Js7s2s 9s8h2h Js8h2d Js5h3s Ks3h2h
Qs4h3h Ts7s3s Qs5h2h Qs7h3d Js6h5d 9s6s5h Js6h3s Js7h4d 9s7s4s 9s7h4s Ts7h5d 9s7s3h Js2h2d Ts6s4s
9s7h4h Ks4h2d Ts6h4h Qs6h3d 9s6h5s 5s3h3d Ts7h3h Ts8h3d 8s2s2h Js5s3s 9s8h7d 9s6h5h 9s8h6d 9s8h5d
Ts5h4s Qs4s2s Ts5s4h Qs3s2h Js7h2h Js6s3s Js5h3h 8s7s6h 8s7s4h Qs5h3d 8s7s5h 9s6s5s 9s6s4h Qs3h2s
Ts6s3h Js6s2h Js5s2h 9s7s2h Ts8h2d Ts2h2d 5s5h5d Ts7s2s Js4s3h 9s8h4d 8s7s3h Qs7h2d Ts7h2s 8s7h6h
Js4h3s 8s7h6s Js6h3h 9s7s3s 4s3h3d Ts5h4h 9s7h3s Ts5s4s Ts7h4d Qs4h2h Ts6h3s 8s7h5s 7s2s2h 8s7h5h
Js5h2s 9s6h4s 9s7h3h 8s7s2h Js6h2s Qs6h2d 9s6h4h Js7h3d Ts6h5d 9s8h3d 9s6s4s Js5h4d Ts7h2h Ts6s3s
Ks3h2d 8s7s5s 8s7h4h 8s7s6s 8s7s4s 8s7h4s Js6h4d 9s6s3h 9s2h2d Js5s2s Js4s3s Qs3s2s Js6s2s 9s7s2s
9s7h6d 8s7s3s 6s2s2h Ts6s2h Ts6h3h 9s5s4h 9s8h2d Ts5s3h 9s7h2s Qs5h2d Js4s2h 8s6s5h 9s7h5d Qs4h3d
Js4h3h 5s2s2h Ts5h3s 8s7h3s 8s7h3h 9s5h4s Js5h2h 9s5h4h 8s6s4h 8s6h5h 8s6h5s Js4h2s 9s6h3s 8s7s2s
8s2h2d 9s7h2h 3s3h2s Js6h2h 9s6s3s Qs3h2h Js7h2d Ts7h3d 9s5s4s Ts6h2s 9s7h4d Ts6h4d 8s7h2s 8s6s3h
Ts5s3s 9s6h3h 9s6s2h 8s6s5s Ts5h3h 4s2s2h Ts6s2s 9s5s3h 8s6h4h 8s6h4s 8s7h2h Ts4s3h Js5h3d Js4s2s
Ts4h3s 8s6s4s 7s2h2d Js6h3d Qs4h2d 9s5h3s Js3s2h 8s5s4h 9s6h5d Ts5s2h Js3h2s Ts6h2h 8s6s2h 8s5h4h
Js4h2h Ts7h2d 8s6s3s 9s5s3s 9s5h3h 8s6h3h 8s5h4s 9s6h2s 8s6h3s 9s7h3d Ts5h2s 9s6s2s 3s2s2h Ts5h4d
6s2h2d Ts4s3s 8s5s3h 7s6s3h 7s6s5h 7s6s4h Ts4h3h 8s5s4s 7s6s2h 3s3h2d 7s6h5h 5s2h2d 9s6h2h Ts4s2h
9s5s2h 9s6h4d 8s7h6d Ts5s2s 7s6h5s 8s7h5d 8s7h4d Ts6h3d Js3s2s 8s5h3h Ts4h2s 8s6s2s Js4h3d 8s6h2s
Ts5h2h Js5h2d 7s6h4h 8s7h3d 9s7h2d 8s5h3s Qs3h2d 8s5s3s 7s6h4s Js6h2d 9s5h2s 8s6h2h 8s5s2h 7s6s5s
7s6s3s 7s6h3h Js3h2h 4s2h2d 7s6s4s 7s5s4h 7s6h3s 9s5s2s 7s6s2s 7s5s3h 7s5h4h Ts4s2s 8s7h2d 9s5h2h
9s5h4d 9s6h3d 9s4h3s 9s4s3h 7s5h4s 7s6h2s 7s6h2h Ts5h3d Ts3s2h Ts4h2h Ts3h2s 8s6h5d 7s5s2h 7s5h3h
8s5s2s 8s5h2s 7s5s4s 3s2h2d Ts6h2d 8s5h2h 8s6h4d 7s5h3s 9s4h3h Js4h2d 7s5s3s 9s4s3s 7s5s2s 8s6h3d
7s5h2h 8s4s3h 9s5h3d Ts3s2s 4s4h4d 6s5s2h 6s5s3h Ts4h3d 9s4s2h 9s6h2d 7s5h2s 6s5s4h 8s5h4d 8s4h3s
6s5h4h 9s4h2s Ts3h2h 8s4h3h 6s5h4s Ts5h2d 6s5h3h 8s4s3s Js3h2d 8s4s2h 8s6h2d 6s5h3s 6s5s2s 6s5h2h
6s5s3s 8s5h3d 9s4s2s 6s5s4s 9s3s2h 9s3h2s 7s4s3h 9s4h2h 7s6h5d 8s4h2s 6s5h2s 7s6h3d 7s6h4d 9s5h2d
7s4h3s 7s6h2d 7s4h3h Ts4h2d 7s4s2h 8s4s2s 8s4h2h 7s4s3s 9s3s2s 7s5h4d 8s5h2d 9s3h2h 7s4h2s 7s4h2h
7s5h3d 9s4h3d 6s4s2h 7s4s2s 6s4s3h Ts3h2d 7s5h2d 6s4h3h 6s4h3s 8s3h2s 8s3s2h 6s4h2s 6s4h2h 6s4s2s
6s4s3s 5s4s2h 8s4h3d 8s3h2h 9s4h2d 5s4s3h 6s5h4d 6s5h2d 7s3s2h 8s3s2s 6s5h3d 5s4h3s 7s3h2s 5s4h2s
5s4h3h 7s3h2h 8s4h2d 5s4h2h 5s4s2s 7s4h3d 9s3h2d 6s3s2h 7s3s2s 5s4s3s 3s3h3d 6s3h2s 7s4h2d 6s3h2h
6s3s2s 5s3s2h 5s3h2s 6s4h2d 6s4h3d 5s3h2h 8s3h2d 5s3s2s 4s3s2h 4s3h2s 4s3h2h 5s4h2d 7s3h2d 5s4h3d
4s3s2s 6s3h2d 2s2h2d 5s3h2d 4s3h2d
"""
