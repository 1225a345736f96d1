import ast
import re

from ..effects import effects, is_container, mutated_objects
from ..finders import (
    changes_to_globals,
    each,
    hidden_state,
    is_computation,
    turn_updates,
)
from ..module import Module
from ..nodes import (
    Function,
    Loop,
    arguments_of,
    called_name,
    is_decorated,
    is_main_guard,
    is_number,
    is_store,
    label,
    last_name,
)
from ..rule import Findings, NotChecked, Rule, quote

# A named tuple's `_replace`, `_asdict`, `_fields` and `_make` are public.
PRIVATE = re.compile(r"__dict__|_(?!(replace|asdict|fields|make)$)\w*(?<!__)")
OPTIONS = re.compile(r"parse_|argparse|argv|\b(options|args|platform|TYPE_CHECKING)\b")
SPECIAL_METHOD = re.compile("__(?!init|call)")
UNBOUND = "staticmethod", "classmethod"
STARTUP_CALLS = "random.Random", "sys.exit", "support.run", "support.host"


def logic_outside_classes(module: Module) -> Findings:
    class_uses = filter(module.classes_named, module.reads)
    starters = module.leading_to([*class_uses, *module.uses("argparse.*", "sys.argv")])
    starters |= {function for function in module.functions if function.name == "main"}
    starters -= module.reached_from(module.methods)
    for top in module.tree.body:
        is_entry = isinstance(top, Function) or is_main_guard(top)
        if isinstance(top, Function) and top not in starters:
            yield top, f"{quote(top)} is a function in no class."
        elif not isinstance(top, ast.ClassDef):
            for node in module.all(ast.AST, top)[is_entry:]:
                if is_logic(module, node, is_entry):
                    yield node, f"{quote(node)} is logic in no class."


def is_logic(module: Module, node: ast.AST, is_entry: bool) -> bool:
    match node:
        case ast.IfExp() if is_number(node.body):  # an exit status
            return False
        case ast.If(test) | ast.IfExp(test) | ast.Match(test):
            return not is_about_options(module, test)
        case ast.Compare() if not isinstance(node.ops[0], ast.Eq):
            is_test = is_entry and is_computation(node)
            return is_test and not is_about_options(module, node)
        case ast.Lambda():
            return not is_entry
    return isinstance(node, Loop | Function | ast.AugAssign)


def is_about_options(module: Module, test: ast.expr) -> bool:
    """Return whether a test depends on the command line or the platform."""
    sources = module.trace(*module.all(ast.Name | ast.Attribute, test))
    return any(OPTIONS.search(called_name(n) or last_name(n)) for n in sources)


def effects_at_top_level(module: Module) -> Findings:
    fix = "Do it in a method, or in `main` when the object is made."
    impure = set(effects(module)).difference(module.uses(*STARTUP_CALLS))
    users = module.leading_to(impure)
    for name in module.reads:
        top = module.top_statement(name)
        if isinstance(top, Function | ast.ClassDef) or is_main_guard(top):
            continue
        is_indirect = module.call_of(name) and users.intersection(module.named_by(name))
        is_constant = isinstance(top, ast.Assign) and label(top.targets[0]).isupper()
        if name in impure or (is_constant and is_indirect):
            yield name, f"{quote(name)} is an effect, not a constant.", fix


def state_outside_objects(module: Module) -> Findings:
    fix = "Keep the state on `self` in `__init__`, and make an instance to play with."
    bound = [m for m in module.methods if not is_decorated(m, *UNBOUND)]
    is_one_loop = len(bound) == 1 and module.all(Loop, bound[0])
    if not bound or (is_one_loop and not any(map(module.is_self, module.reads))):
        first = next(iter(module.all(ast.ClassDef)), None)
        yield first, "No method works on an object's own state.", fix
    for node, name in turn_updates(module):
        if not module.around(node, ast.ClassDef):
            yield node, f"{quote(name)} is state in no object.", fix


def is_own(module: Module, node: ast.AST) -> bool:
    """Recognise `self`, `cls`, `super()`, `type(self)`, or a new instance of this class."""
    for source in module.trace(node, exact=True)[:3]:
        match source:
            case ast.Attribute(owner, "__class__"):
                return is_own(module, owner)
            case ast.Call(func, [owner]) if re.fullmatch("type|.*copy", label(func)):
                return is_own(module, owner)
            case ast.Call(func):
                here = module.around(node, ast.ClassDef)
                is_new = here in module.classes_named(func) or module.is_self(func)
                return is_new or label(func) in ("super", "__new__")
    return module.is_self(node)


def foreign_changes(module: Module) -> Findings:
    for node, target in mutated_objects(module).items():
        is_set = isinstance(node, ast.Attribute) and is_store(node)
        if is_set or called_name(node) in ("setattr", "delattr"):
            if not is_own(module, target):
                yield node, f"This sets an attribute of {quote(target)}."
        elif isinstance(target, ast.Attribute) and is_container(module, target):
            owners = map(module.class_of, module.writes_to(target))
            if not is_own(module, target.value):
                yield node, f"This changes a part of {quote(target.value)}."
            elif all(c and not c.decorator_list and not c.bases for c in owners):
                seen = f"{quote(target)} is made in the class, so all objects share it."
                yield node, seen, "Make it in `__init__`."


def foreign_privates(module: Module) -> Findings:
    accesses: dict[ast.AST, tuple[ast.expr, str]]
    accesses = {node: (node.value, node.attr) for node in module.all(ast.Attribute)}
    for call in module.calls_to("getattr", "vars"):
        match call.args:
            case [owner, ast.Constant(str(name)), *_]:
                accesses[call] = owner, name
            case [owner] if module.classes(owner):
                accesses[call] = owner, "__dict__"
    if not any(PRIVATE.fullmatch(name) for _, name in accesses.values()):
        yield NotChecked("No private attribute was found.")
    for node, (owner, name) in accesses.items():
        is_private = PRIVATE.fullmatch(name) and not module.is_imported(owner)
        if is_private and not (is_own(module, owner) or is_same_class(module, node)):
            yield node, f"`{name}` is private to {quote(owner)}."


def is_same_class(module: Module, node: ast.AST) -> bool:
    """Recognise access within one class, like `other._word` in `__eq__` or `Game._clean`."""
    here, owner = module.around(node, ast.ClassDef), getattr(node, "value", node)
    mro = set(module.mro(here) if here else [])
    places = [*module.writes_to(node)[:20], *module.definitions(node)]
    owners = {module.around(place, ast.ClassDef) for place in places}
    is_related = isinstance(owner, ast.Name) and mro.issuperset(module.classes(owner))
    return bool(owners & mro) and (owners <= mro or is_related)


def type_tests(module: Module) -> Findings:
    """Report type tests, except in special methods such as `__eq__`, which need them."""
    for node in module.uses("isinstance", "issubclass", "type", "*.__class__"):
        call = module.call_of(node)
        tested = [node.value] if isinstance(node, ast.Attribute) else arguments_of(call)
        if tested and not SPECIAL_METHOD.match(last_name(module.function_of(node))):
            is_test = isinstance(module.parents[call or node], ast.Compare)
            if is_test or label(node)[:2] == "is" or not is_own(module, tested[0]):
                yield node, f"This asks for the type of {quote(tested[0])}."


RULES = [
    Rule(
        "logic-in-classes",
        "All logic is in classes: outside them, objects are only made and started.",
        "Make it a method of the object whose data it uses.",
        [effects_at_top_level, logic_outside_classes],
    ),
    Rule(
        "own-state",
        "State lives in objects, and each changes only its own, through `self`.",
        "Keep it on `self` in the object that owns it, and give that a method to change it.",
        [foreign_changes, hidden_state, changes_to_globals, state_outside_objects],
        is_defining=True,
    ),
    Rule(
        "private-attributes",
        "Private attributes are reached only through `self`.",
        "Give the object a method that answers the question, and call that.",
        [foreign_privates],
    ),
    Rule(
        "no-type-tests",
        "No object is asked for its type.",
        "Give each class its own version of one method, and call that.",
        [type_tests, each(ast.MatchClass, "a match on a class")],
    ),
]
