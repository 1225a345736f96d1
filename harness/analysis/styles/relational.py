import ast
import re

from ..finders import SET_METHODS, Computation
from ..module import Module
from ..nodes import arguments_of, called_name, is_text, label
from ..rule import Findings, NotChecked, Rule, quote

VIEW = re.compile(
    r"(?i)\bcreate\s+(?:temp\w*\s+)?view\s+(?:if\s+not\s+exists\s+)?(?:\w+\.)?\W?(\w*)[^;]*"
)
COMMENT = re.compile(r"(?m)(?:^|\s)--\s.*")
ORDER_AND_MEMBERSHIP = ast.Lt | ast.LtE | ast.Gt | ast.GtE | ast.In | ast.NotIn
TESTS = {*SET_METHODS, "isdisjoint", "intersection", "__contains__", "count", "find"}
FORMATS = "format", "format_map", "join", "replace", "substitute", "safe_substitute"


def no_views(module: Module) -> Findings:
    nodes = (n for n in module.all(ast.Constant) if not module.is_discarded(n))
    texts = {n: COMMENT.sub("", label(n)).lower() for n in nodes}
    views = {name: node for node in texts for name in VIEW.findall(texts[node])}
    queried = set(re.findall(r"\w+", VIEW.sub("", ";".join(texts.values()))))
    if not module.uses("sqlite3.connect", "sqlite3.Connection"):
        fix = 'Open one with `sqlite3.connect(":memory:")`.'
        yield None, "No database is opened.", fix
    elif not views:
        yield None, "The SQL has no `CREATE VIEW`."
    elif queried.isdisjoint(views) and "" not in views:  # "" is an interpolated name
        fix = "Ask them for the board and the outcome, with `SELECT ... FROM`."
        yield views[min(views)], "No query reads any of the views.", fix
    yield NotChecked("A view is in use, but other SQL may hold rules too.")


def python_logic(module: Module) -> Findings:
    for node in module.all(Computation):
        if node not in module.annotations and is_logic(module, node):
            yield node, f"Python works out {quote(node)}."


def is_logic(module: Module, node: ast.AST) -> bool:
    """Return False for messages, paths, type unions and simple tests of a query's result."""
    match node:
        case ast.BinOp(_, ast.BitOr()) if not module.routine_of(node):
            return False
        case ast.BinOp(left, operator, right):
            is_joined = is_text(left) or is_text(right)
            is_repeated = isinstance(operator, ast.Mult)
            return (is_repeated or not is_joined) and not is_constant(module, node)
        case ast.Compare(left, [operator, *_], [right, *_]):
            variables = module.variable(left), module.variable(right)
            return "argv" not in ast.unparse(node) and (
                isinstance(operator, ORDER_AND_MEMBERSHIP)
                or (isinstance(right, ast.Constant) and right.value in range(3, 100))
                or called_name(left) in ("set", "sorted")
                or all(variable and not variable.is_global for variable in variables)
            )
        case ast.Attribute(owner, name):
            is_operator = module.full_name(owner) == "operator" and "get" not in name
            return is_operator or (name in TESTS and bool(module.call_of(node)))
    return True


def string_parts(node: ast.AST) -> list[ast.expr]:
    """Return the parts of a string that is built by formatting or concatenation."""
    match node:
        case ast.JoinedStr():
            return [p.value for p in node.values if isinstance(p, ast.FormattedValue)]
        case ast.BinOp():
            return [node.left, node.right]
        case ast.Call(ast.Attribute(text, method)) if method in FORMATS:
            return [text, *arguments_of(node)]
    return []


def is_constant(module: Module, node: ast.AST) -> bool:
    """Return whether an expression is made only of literals and constants."""
    return all(
        called_name(source) in ("", "items", "values", *FORMATS)
        and not (isinstance(source, ast.arg) or module.bindings(source)[1:])
        for source in module.trace(*module.all(ast.Name | ast.Call, node), parts=True)
    )


def dynamic_queries(module: Module) -> Findings:
    calls = [c for c in module.all(ast.Call) if called_name(c).startswith("execute")]
    if not calls:
        yield NotChecked("No query was found.")
    for query in module.trace(*(n for c in calls for n in c.args[:1]), parts=True):
        for part in string_parts(query):
            if not is_constant(module, part):
                yield query, f"This writes {quote(part)} into a query."


RULES = [
    Rule(
        "rules-are-views",
        "The rules are SQL views, in `sqlite3`.",
        "Keep the facts in tables, and state each rule as `CREATE VIEW miss AS SELECT ...`.",
        [no_views],
        is_defining=True,
    ),
    Rule(
        "no-python-logic",
        "Python holds no game logic: no arithmetic, ordering, membership tests or "
        "comprehensions.",
        "Work it out in a view, and have Python only ask for the answer.",
        [python_logic],
    ),
    Rule(
        "constant-queries",
        "Queries are constant: values reach them only as bound parameters.",
        "Put `?` in the query, and pass the value beside it: `db.execute(query, [value])`.",
        [dynamic_queries],
    ),
]
