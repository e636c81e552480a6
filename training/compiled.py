"""Makes the player's own functions, and the referee, callable from compiled code."""

import inspect

from numba import int64, typeof
from numba.cpython.unsafe.numbers import leading_zeros
from numba.experimental import jitclass
from numba.extending import intrinsic, overload, register_jitable

from bot.ai import afterstate, features, heuristic, knowledge
from training import referee


@intrinsic
def _population(typing_context, cards):
    return cards(cards), lambda context, builder, signature, arguments: builder.ctpop(*arguments)


overload(knowledge.count)(lambda cards: lambda cards: _population(cards))
overload(knowledge.highest)(lambda cards: lambda cards: 63 - leading_zeros(cards))

for _module in (knowledge, afterstate, features, heuristic):
    for _, _function in inspect.getmembers(_module, inspect.isfunction):
        is_overloaded = _function in (knowledge.count, knowledge.highest)
        if _function.__module__ == _module.__name__ and not is_overloaded:
            register_jitable(_function)

_fields = vars(referee.Referee(2, 0, 3, 0))
Referee = jitclass(
    {name: int64 if isinstance(each, int) else typeof(each) for name, each in _fields.items()}
)(referee.Referee)
