import ast
from functools import lru_cache

from ..effects import INPUT, OUTPUT, input_readers, mutated_objects
from ..finders import (
    changes_to_globals,
    computations,
    hidden_state,
    off_style_logic,
    sharing,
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
)
from ..rule import Findings, Rule, quote

LAZY = "map", "filter", "zip", "enumerate", "iter"
BOUNDED = "islice", "takewhile"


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
def input_streams(module: Module) -> set[ast.AST]:
    """Return the expressions that lazily produce the player's input or data made from it."""
    lazy = [call for call in module.all(ast.Call) if is_lazy(module, call)]
    edges = [(node, feed) for node in module.nodes[1:] for feed in module.sources(node)]
    edges += [(n, n.generators[0].iter) for n in module.all(ast.GeneratorExp)]
    edges += [(c, n) for c in lazy if called_name(c) not in BOUNDED for n in c.args]
    reading = input_readers(module)
    sources: list[ast.AST] = [c for c in lazy if reading & {*module.called_by(c)}]
    # A generator in a list of stages has no visible call, so assume it receives the input.
    for stage in filter(None, module.generators):
        unfilled = [p for p in module.parameters(stage) if p not in module.arguments]
        sources += unfilled if len(unfilled) == 1 else []
    return reach_back([*module.uses(*INPUT), *sources], edges)


def consumers(module: Module) -> set[Function | None]:
    """Return the functions that use the input stream, or have a parameter of unknown source."""
    streams = input_streams(module)
    names = (n for n in streams if isinstance(n, ast.Name) and not module.call_of(n))
    unknown = (p for p in module.all(ast.arg) if p not in module.arguments)
    return module.functions_of([*names, *unknown, *filter(module.called_by, streams)])


def no_pipeline(module: Module) -> Findings:
    used = {s for s in stages(module) if s in module.in_use or not last_name(s)}
    lazy = (n for n in module.all(ast.GeneratorExp | ast.Call) if is_lazy(module, n))
    plain = {n for n in lazy if called_name(n) not in ("iter", "enumerate")}
    inline = [n for n in plain & input_streams(module) if not module.called_by(n)]
    sinks = module.functions_of(module.uses(*OUTPUT))
    sinks -= module.reached_from(f for f in module.functions if f in used)

    def is_in_sink(node: ast.AST) -> bool:
        is_inline = module.around(node, ast.GeneratorExp | ast.Lambda)
        return module.function_of(node) in sinks and not is_inline

    if not (count := len(used) + len(inline)):
        yield None, "No function in use yields, or returns an iterator."
    elif start := off_style_logic(module, is_in_sink, credit=count - 1):
        yield start, "From here on, the sink works out nearly everything."
    elif not inline and used.isdisjoint(consumers(module)) and computations(module)[2:]:
        yield min(used, key=line_of), "This is a source, and no stage takes a stream."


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
    streams, lazy = input_streams(module), stages(module)
    sinks = module.leading_to(module.uses(*OUTPUT)) - lazy
    loops = module.all(ast.For | ast.comprehension)
    inputs = set(module.trace(*(n.iter for n in loops if module.routine_of(n) in lazy)))
    for node in module.all(ast.ListComp | ast.Call):
        function = module.function_of(node)
        is_sink = function in sinks or (called_name(node) and function not in lazy)
        if collected(node) in streams and (node in inputs or not is_sink):
            yield node, "This waits for the whole stream.", fix
    for node, target in mutated_objects(module).items():
        loop, function = module.around(node, Loop), module.function_of(node)
        if loop and label(node) == "append" and function not in sinks:
            results = (r for r in module.results[function] if label(r) == label(target))
            is_returned = any(not module.contains(loop, result) for result in results)
            is_input = inputs.intersection(module.bindings(target))
            inside = module.all(ast.expr, loop)
            is_eager = streams.intersection(inside) and not module.all(ast.Yield, loop)
            if is_eager and (is_returned or is_input):
                yield loop, f"This gathers the whole stream in {quote(target)}.", fix


def stages_that_print(module: Module) -> Findings:
    """Report I/O in stages. A coroutine that only receives (`item = yield`) is a sink."""
    producers = module.functions_of(
        n for n in module.all(ast.Yield | ast.YieldFrom) if n.value
    )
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


RULES = [
    Rule(
        "lazy-stages",
        "The work is done by stages: each takes a stream, and gives one lazily.",
        "Give each step a generator that loops over the step before and yields.",
        [no_pipeline, eager_collection],
    ),
    Rule(
        "silent-stages",
        "Stages do not print: only the sink at the end does.",
        "Yield the text, and print it in the loop that ends the pipeline.",
        [stages_that_print],
    ),
    Rule(
        "nothing-shared",
        "Stages share nothing but their streams.",
        "Keep it in a local variable of one stage, and yield what later stages need.",
        [hidden_state, changes_to_globals, shared_objects],
    ),
]
