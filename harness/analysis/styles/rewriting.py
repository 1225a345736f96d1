import ast
from functools import lru_cache

from ..effects import may_follow
from ..finders import changes_in_place, each, hidden_state, turn_updates
from ..module import Module
from ..names import Variable
from ..nodes import Loop, alternatives, arguments_of, called_name, last_name
from ..rule import Findings, NotChecked, Rule, needs, quote

INSPECTORS = (
    *["len", "list", "set", "tuple", "sorted", "reversed", "enumerate", "zip"],
    *["map", "filter", "iter", "json.loads", "collections.Counter"],
)
REWRITERS = "sub", "subn", "replace", "translate", "expand"
DESTRUCTURING = ast.Subscript | ast.For | ast.comprehension | ast.Starred | ast.Match


def is_substitution(module: Module, call: ast.Call) -> bool:
    """Recognise a substitution, a `reduce` of them, or a call of a stored rule function."""
    if module.definitions(call.func):
        return False
    rule = call.args[0] if called_name(call) == "reduce" and call.args else call.func
    rules = module.contents(rule)
    results = module.trace(*(r for f in rules for r in module.results[f]))
    parts = [*rules, *results, *(part for r in rules for part in arguments_of(r))]
    return any((called_name(part) or last_name(part)) in REWRITERS for part in parts)


@lru_cache(maxsize=1)
def substitutions(module: Module) -> set[ast.AST]:
    return {call for call in module.all(ast.Call) if is_substitution(module, call)}


def is_rewritten(module: Module, value: ast.AST) -> bool:
    return not substitutions(module).isdisjoint(module.trace(value, parts=True))


def is_loop_state(module: Module, variable: Variable) -> bool:
    """Return whether a loop repeatedly rewrites the variable."""
    first, *later = variable.bindings
    loops = (module.around(b, Loop) for b in later if is_rewritten(module, b))
    return any(loop and not module.contains(loop, first) for loop in loops)


def is_parameter_state(module: Module, variable: Variable) -> bool:
    """Return whether this is a parameter that is rewritten and receives rewritten values."""
    first = variable.bindings[0]
    calls = substitutions(module) & {module.around(n, ast.Call) for n in variable.uses}
    return bool(calls) and isinstance(first, ast.arg) and is_rewritten(module, first)


@lru_cache(maxsize=1)
def states(module: Module) -> set[Variable]:
    """Return the variables named `state`, or else those that are rewritten on every turn."""
    variables = [variable for variable in module.scopes.all if variable.bindings]
    found = {v for v in variables if v.name == "state"}
    passed = {n for v in found for n in module.arguments.get(v.bindings[0], [])}
    looped = (v for v in variables if is_loop_state(module, v))
    found |= {v for v in looped if not found or passed.intersection(v.uses)}
    found = found or {v for v in variables if is_parameter_state(module, v)}
    # Add the parameters that receive only states. Three passes follow nested calls.
    for parameter, arguments in [*module.arguments.items()] * 3:
        if found.issuperset(map(module.variable, arguments)):
            found.update(filter(None, [module.variable(parameter)]))
    return found


def non_substitutions(module: Module) -> Findings:
    found = states(module)
    values = (n for v in found for n in [*v.bindings, *module.results[v.scope]])
    if not any(is_rewritten(module, value) for value in values):
        yield None, "No string is rewritten from turn to turn."
    for first, *later in (state.bindings for state in found):
        for name in (name for name in later if may_follow(module, first, name)):
            value = module.assigned(name, parts=True)
            choices = alternatives(value) if value else []
            new = (node for node in choices if module.variable(node) not in found)
            if not value or not all(is_rewritten(module, node) for node in new):
                yield name, f"{quote(name)} gets a value that no rule made."
    yield NotChecked("A string is rewritten, but other variables may hold state too.")


def state_inspections(module: Module) -> Findings:
    for use in (use for state in states(module) for use in state.uses):
        match user := module.parents[use]:
            case ast.Attribute():
                inspects = user.attr not in REWRITERS
            case ast.Call():
                inspects = module.full_name(user.func) in INSPECTORS
            case ast.Compare(left, [ast.In() | ast.NotIn()]):
                # `if old in text: text = text.replace(old, new)` only tries a rule.
                uses = getattr(module.variable(left), "uses", [])
                inspects = not substitutions(module) & {module.parents[n] for n in uses}
            case ast.Compare(left, _, [right, *_]):  # equal states end the rewriting
                inspects = ast.Constant in (type(left), type(right))
            case _:
                inspects = isinstance(user, DESTRUCTURING)
        if inspects:
            yield use, f"This looks inside {quote(use)}."


def extra_state(module: Module) -> Findings:
    """Report state that is updated outside the string, such as `lives = lives - 1`."""
    fix = "Make it a field of the string, and write a rule that rewrites it."
    for _, name in turn_updates(module):
        if module.variable(name) not in states(module):
            yield name, f"{quote(name)} is state outside the string.", fix


def callbacks(module: Module) -> Findings:
    given = (n for c in substitutions(module) for n in arguments_of(c))
    if any(map(module.callees, module.contents(*given))):
        yield NotChecked("A substitution runs a function, which may look at the state.")


RULES = [
    Rule(
        "substitutions",
        "The state is one string, and gets each new value from a substitution.",
        "Keep it all in one string, and change that only by `state = re.sub(old, new, state)`.",
        [non_substitutions, extra_state],
        is_defining=True,
    ),
    Rule(
        "no-peeking",
        "Python never looks inside the state: only patterns do.",
        "Ask with `re.search`, or rewrite a copy into what you need.",
        [state_inspections, needs(states, "state"), callbacks],
    ),
    Rule(
        "no-mutation",
        "There are no classes, and nothing is changed in place.",
        "Make it a field of the string, and write a rule that rewrites it.",
        [each(ast.ClassDef, "a class"), changes_in_place, hidden_state],
    ),
]
