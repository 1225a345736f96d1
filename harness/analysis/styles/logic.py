import ast
from functools import lru_cache

from .. import finders
from ..effects import OUTPUT, input_readers, mutated_objects
from ..module import Module
from ..nodes import Function, called_name, is_number, is_store, line_of, root_of
from ..rule import Findings, NotChecked, Rule, needs, quote

VARIABLE_TESTS = "isinstance", "type", "*.startswith", "*.isupper", "*.islower"
ZIPS = "zip", "enumerate"
GOALS = {ast.Lambda, ast.FunctionDef}
EQUALITY = ast.Eq | ast.NotEq | ast.Is | ast.IsNot


def is_binding(module: Module, node: ast.AST) -> bool:
    """Recognise `{**bindings, var: term}`, `bindings[var] = term` and `[(var, term)]`."""
    match node:
        case ast.Dict():
            return any(isinstance(key, ast.Name | ast.Attribute) for key in node.keys)
        case ast.Tuple([ast.Name(), ast.Name()], ast.Load()):
            return isinstance(module.parents[node], ast.Tuple | ast.List)
        case ast.Subscript(ctx=ast.Store()) | ast.Attribute(ctx=ast.Store()):
            return not module.is_self(node.value)
    return False


@lru_cache(maxsize=1)
def unifiers(module: Module) -> set[Function]:
    """Find the functions that tell variables from values, compare two terms and bind them."""
    prefixes = (node for node in module.all(ast.Constant) if node.value == "?")
    tests = [*module.uses(*VARIABLE_TESTS), *module.all(ast.MatchClass), *prefixes]
    testers = module.leading_to(tests) - input_readers(module)
    binders = module.leading_to(n for n in module.nodes if is_binding(module, n))
    equals = (n for n in module.all(ast.Compare) if isinstance(n.ops[0], EQUALITY))
    of_terms = (test for test in equals if isinstance(test.comparators[0], ast.Name))
    comparers = module.functions_of(of_terms)
    found = {f for f in testers | module.methods if f and "unif" in f.name} or {
        function
        for function in filter(None, testers & binders & comparers)
        if len(function.args.args) >= 2 and function.name[:2] != "__"
    }
    # A function that calls another unifier is only a wrapper, so leave it out.
    inner = {f for f in found if found.isdisjoint({*module.call_graph[f]} - {f})}
    return inner or found


def solvers(module: Module) -> set[Function | None]:
    """Return the unifiers and their transitive callers, except those that read input."""
    return module.leading_to(unifiers(module)) - input_readers(module) - {None}


@lru_cache(maxsize=1)
def relations(module: Module) -> set[Function]:
    """Find search functions outside the unifier that yield answers or return a goal."""
    callers = filter(None, solvers(module) - module.reached_from(unifiers(module)))
    given = {f: map(type, module.trace(*module.results[f])) for f in callers}
    return {f for f in given if f in module.generators or GOALS.intersection(given[f])}


def no_unification(module: Module) -> Findings:
    fix = "State the board and the ending as relations, and ask the search for them."
    engine, search = module.reached_from(unifiers(module)), solvers(module)
    others = module.in_use - engine - module.reached_from(search)
    plain = {node for node in module.nodes if module.function_of(node) in others}
    outside = [node for node in finders.computations(module) if node in plain]
    start = finders.off_style_logic(outside, len(search - engine) + 1)
    used = (n for n in plain if isinstance(n, ast.Call) and not module.is_discarded(n))
    named = ((call, name) for call in used for name in [call.func, *call.args])
    queries = {call for call, name in named if search & {*module.callees(name)}}
    names = (n for c in queries for n in module.all(ast.Name, c) if module.bindings(n))
    # If no query is passed any game data, the search cannot be producing the board.
    if all(module.definitions(name) or module.classes(name) for name in names):
        drawing = (test for test in finders.board_tests(module) if test in plain)
        start = start or next(drawing, None)
    if not engine:
        yield None, "No function unifies two terms."
    elif module.in_use.isdisjoint(unifiers(module)):
        yield min(unifiers(module), key=line_of), "The game never calls this.", fix
    elif start:
        yield start, "Python works the game out here, without the search.", fix
    yield NotChecked("A unifier is in use, but some values may be found without it.")


def may_be_var(module: Module, node: ast.AST) -> bool:
    """Return whether this is an unresolved parameter or item, so possibly a logic variable."""
    match module.bindings(node):
        case [ast.arg() as parameter]:
            return not any(map(is_number, module.arguments.get(parameter, [])))
        case [target] if items := module.assigned(target, parts=True):
            zipped = getattr(items, "args", []) if called_name(items) in ZIPS else []
            return any(map(module.parameter_named, [items, *zipped]))
    return False


def relations_that_compute(module: Module) -> Findings:
    found = relations(module)
    for test in (n for n in module.all(ast.Compare) if module.function_of(n) in found):
        is_one_way = all(may_be_var(module, n) for n in [test.left, *test.comparators])
        if is_one_way and isinstance(
            test.ops[0], ast.In | ast.NotIn | ast.Eq | ast.NotEq
        ):
            yield test, f"{quote(test)} needs values, so it runs one way."
        elif finders.is_computation(test):
            yield NotChecked(f"In a relation, {quote(test)} may compare unknowns.")
    for node in module.uses(*OUTPUT):
        if not found.isdisjoint(module.ancestors(node)):
            fix = "Print the answers that the search gives back."
            yield node, "A relation prints.", fix


def shared_bindings(module: Module) -> Findings:
    search = module.reached_from(unifiers(module)) | relations(module)
    for node, target in mutated_objects(module).items():
        # A counter that numbers fresh logic variables may be shared.
        is_count = isinstance(module.parents[node], ast.AugAssign)
        if is_count or search.isdisjoint(module.ancestors(node)):
            continue
        is_slot = isinstance(node, ast.Attribute) and is_store(node)
        root = root_of(target)
        sources = module.trace(root, exact=not is_slot)
        is_argument = any(isinstance(source, ast.arg) for source in sources)
        is_copy = any(called_name(source) in ("copy", "dict") for source in sources)
        if (is_argument and not is_copy) or finders.global_source(module, root):
            yield node, f"This changes {quote(target)}, which other branches see."


RULES = [
    Rule(
        "unification",
        "Unknowns are logic variables, and get their values only by unification.",
        "Write `unify(a, b, bindings)`, which gives the bindings that make two terms equal.",
        [no_unification],
        is_defining=True,
    ),
    Rule(
        "relations",
        "Relations only combine goals: they neither compare values in Python nor print.",
        "Say it as goals: one branch for each case, each unifying what must be equal.",
        [relations_that_compute, needs(relations, "relation")],
    ),
    Rule(
        "own-bindings",
        "Search changes nothing in place: each branch has bindings of its own.",
        "Return new bindings, as `{**bindings, variable: term}` does.",
        [shared_bindings, needs(unifiers, "unifier")],
    ),
]
