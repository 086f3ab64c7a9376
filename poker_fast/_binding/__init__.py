"""The only code that touches cffi: a module for each header in ``csrc/api``.

Each function here makes sure that the C it calls stays inside its buffers, and turns status codes
into exceptions. No cffi object leaves this package, for they do not pickle.
"""
