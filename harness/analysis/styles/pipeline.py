import ast
from functools import lru_cache

from ..effects import INPUT, OUTPUT, input_readers, mutated_objects, mutations
from ..finders import (
    changes_to_globals,
    computations,
    hidden_state,
    off_style_logic,
    recursive_functions,
    sharing,
    stray_logic,
    unknown_imports,
)
from ..graphs import grouped, reach_back
from ..module import Module
from ..nodes import (
    Function,
    Loop,
    Routine,
    called_name,
    is_decorated,
    label,
    last_name,
    line_of,
    root_of,
)
from ..rule import Findings, NotChecked, Rule, quote

ADAPTERS = "enumerate", "iter"
LAZY = "map", "filter", "zip", *ADAPTERS
BOUNDED = "islice", "takewhile"
FILES = "open", "*.open", "csv.reader", "csv.DictReader"


def is_lazy(module: Module, node: ast.AST) -> bool:
    if isinstance(node, ast.Call):
        name = module.full_name(node.func)
        is_generator = not module.generators.isdisjoint(module.definitions(node.func))
        return is_generator or name in LAZY or name.startswith("itertools.")
    return isinstance(node, ast.GeneratorExp) or module.full_name(node) == "sys.stdin"


@lru_cache(maxsize=1)
def stages(module: Module) -> set[Routine]:
    """Return the functions that yield or that return a lazy iterator."""
    return {
        routine
        for routine in module.all(Routine)
        if not is_decorated(routine, "contextmanager")
        if routine in module.generators
        or last_name(routine) == "__next__"
        or any(is_lazy(module, n) for n in module.trace(*module.results[routine]))
    }


@lru_cache(maxsize=1)
def feeds(module: Module) -> dict[ast.AST, list[ast.expr]]:
    """Map each lazy expression to those that it may draw its items from."""
    lazy = (n for n in module.all(ast.GeneratorExp | ast.Call) if is_lazy(module, n))
    return {
        n: n.args if isinstance(n, ast.Call) else [loop.iter for loop in n.generators]
        for n in lazy
    }


def downstream(module: Module, sources: list[ast.AST]) -> set[ast.AST]:
    """Return the expressions that lazily produce these values, or data made from them."""
    endless = (node for node in feeds(module) if called_name(node) not in BOUNDED)
    edges = [(node, feed) for node in module.nodes[1:] for feed in module.sources(node)]
    edges += [(node, feed) for node in endless for feed in feeds(module)[node]]
    return reach_back(sources, edges)


@lru_cache(maxsize=1)
def input_streams(module: Module) -> set[ast.AST]:
    reading = input_readers(module)
    sources = [call for call in feeds(module) if reading & {*module.called_by(call)}]
    # A generator in a list of stages has no visible call, so assume it receives the input.
    for stage in filter(None, module.generators):
        unfilled = [p for p in module.parameters(stage) if p not in module.arguments]
        sources += unfilled if len(unfilled) == 1 else []
    return downstream(module, [*module.uses(*INPUT), *sources])


@lru_cache(maxsize=1)
def streams(module: Module) -> set[ast.AST]:
    """Return the streams to work on. In a game these are the turns, not the word list."""
    asking = {*input_streams(module), *input_readers(module)}
    for loop in [*module.all(Loop), *recursive_functions(module)]:
        if asking & {*module.all(ast.expr, loop), *module.named_in(loop)}:
            return input_streams(module)
    lazy = (node for node in feeds(module) if called_name(node) not in ADAPTERS)
    return downstream(module, [*input_streams(module), *module.calls_to(*FILES), *lazy])


def inline_stages(module: Module) -> list[ast.AST]:
    """Return the generator expressions, and calls such as `map`, that take a stream."""
    plain = (n for n in feeds(module) if called_name(n) not in ADAPTERS)
    fed = (n for n in plain if streams(module).intersection(feeds(module)[n]))
    return [node for node in fed if not module.called_by(node)]


def consumers(module: Module) -> set[Function | None]:
    """Return the functions that use a stream, or have a parameter of unknown source."""
    found = streams(module)
    names = (n for n in found if isinstance(n, ast.Name) and not module.call_of(n))
    unknown = (p for p in module.all(ast.arg) if p not in module.arguments)
    return module.functions_of([*names, *unknown, *filter(module.called_by, found)])


def no_pipeline(module: Module) -> Findings:
    used = {s for s in stages(module) if s in module.in_use or not last_name(s)}
    inline = set(inline_stages(module))
    sinks = module.functions_of(module.uses(*OUTPUT))
    sinks -= module.reached_from(f for f in module.functions if f in used)
    places = computations(module)
    bare = (n for n in places if not module.around(n, ast.GeneratorExp | ast.Lambda))
    in_sink = [n for n in bare if module.function_of(n) in sinks and n not in inline]
    if not (count := len(used) + len(inline)):
        yield None, "No generator, generator expression or `map` works on a stream."
    elif start := off_style_logic(in_sink, len(places) - len(in_sink) + count - 1):
        yield start, "From here on, the sink works out nearly everything."
    elif not inline and used.isdisjoint(consumers(module)) and len(places) > 2:
        yield min(used, key=line_of), "This is a source, and no stage takes a stream."
    for node in module.all(ast.Yield):
        if node.value and not module.is_discarded(node):
            yield node, "This waits for an answer from its reader, not for a stream."
    yield from stray_logic(module, in_sink, "sink")


def collected(node: ast.AST) -> ast.expr | None:
    """Return `lines` for `list(lines)`, `[... for line in lines]` or `lines.readlines()`."""
    match node:
        case ast.ListComp(_, [first, *_]):
            return first.iter
        case ast.Call(ast.Name("list" | "tuple"), [source]):
            return source
        case ast.Call(ast.Attribute(source, "read" | "readlines"), []):
            return source
    return None


def eager_collection(module: Module) -> Findings:
    """Report code, other than the sink, that collects the whole input stream in a list."""
    fix = "Yield each item as it comes, or pass the stream on as it is."
    typed, lazy = input_streams(module), stages(module)
    sinks = module.leading_to(module.uses(*OUTPUT)) - lazy
    loops = module.all(ast.For | ast.comprehension)
    inputs = set(module.trace(*(n.iter for n in loops if module.routine_of(n) in lazy)))
    fed = set(module.trace(*(n for given in feeds(module).values() for n in given)))
    for node in module.all(ast.ListComp | ast.Call):
        function = module.function_of(node)
        is_sink = function in sinks or (called_name(node) and function not in lazy)
        if collected(node) in typed and (node in inputs or not is_sink):
            yield node, "This waits for the whole stream.", fix
        elif collected(node) in streams(module) and node in fed:
            yield NotChecked(f"A stream may be collected at {module.place_of(node)}.")
    for node, target in mutated_objects(module).items():
        loop, function = module.around(node, Loop), module.function_of(node)
        if loop and label(node) == "append" and function not in sinks:
            results = (r for r in module.results[function] if label(r) == label(target))
            is_returned = any(not module.contains(loop, result) for result in results)
            is_input = inputs.intersection(module.bindings(target))
            inside = module.all(ast.expr, loop)
            is_eager = typed.intersection(inside) and not module.all(ast.Yield, loop)
            if is_eager and (is_returned or is_input):
                yield loop, f"This gathers the whole stream in {quote(target)}.", fix


def stages_that_print(module: Module) -> Findings:
    """Report I/O in stages. A coroutine that only receives (`item = yield`) is a sink."""
    yields = module.all(ast.Yield | ast.YieldFrom)
    producers = module.functions_of(node for node in yields if node.value)
    lazy = stages(module) - (module.generators - producers)
    upstream = module.reached_from(f for f in module.functions if f in lazy)
    for node in module.uses(*OUTPUT):
        if (function := module.function_of(node)) and function in upstream:
            role = "is a stage" if function in lazy else "is called by a stage"
            yield node, f"{quote(function)} {role}, and prints."
    for node in module.uses("input"):
        stream = getattr(module.around(node, ast.For), "iter", None)
        if module.function_of(node) in lazy and stream in input_streams(module):
            fix = "Read in the first stage, and send what was typed down the stream."
            yield node, "This stage talks to the player in mid-stream.", fix


def shared_objects(module: Module) -> Findings:
    """Report shared objects, including fields that two stage methods of one class use."""
    yield from sharing(module, stages(module))
    changed = {*mutated_objects(module), *mutated_objects(module).values()}
    own = (node for node in module.all(ast.Attribute) if module.is_self(node.value))
    used = (node for node in own if module.function_of(node) in stages(module))
    fields = grouped(((module.around(n, ast.ClassDef), n.attr), n) for n in used)
    for places in (p for p in fields.values() if len(module.functions_of(p)) > 1):
        for place in changed.intersection(places):
            yield place, f"Another stage uses {quote(place)} too."


def unexamined_stages(module: Module) -> Findings:
    """An inline stage that prints may be the sink, and what changes may not be shared."""
    if not (stages(module) or inline_stages(module)):
        yield NotChecked("No stage was found.")
    impure = {*module.uses(*OUTPUT), *module.leading_to(module.uses(*OUTPUT))}
    changed = {module.variable(root_of(n)) for n in mutations(module).values()} - {None}
    for node in (n for s in inline_stages(module) for n in module.all(ast.expr, s)):
        if impure & {node, *module.named_by(node)} or module.variable(node) in changed:
            yield NotChecked(f"A stage uses {quote(node)}, which prints or changes.")


RULES = [
    Rule(
        "lazy-stages",
        "The work is done by stages: each takes a stream, and gives one lazily.",
        "Give each step a generator that loops over the step before and yields.",
        [no_pipeline, eager_collection],
        is_defining=True,
    ),
    Rule(
        "silent-stages",
        "Stages do not print: only the sink at the end does.",
        "Yield the text, and print it in the loop that ends the pipeline.",
        [stages_that_print, unexamined_stages, unknown_imports],
    ),
    Rule(
        "nothing-shared",
        "Stages share nothing but their streams.",
        "Keep it in a local variable of one stage, and yield what later stages need.",
        [hidden_state, changes_to_globals, shared_objects, unexamined_stages],
    ),
]
