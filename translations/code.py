"""The bot's source, and where an expression in it may get its value from.

Names are matched by spelling alone, so the answer may hold too much and seldom too little.
"""

import ast
import re
from collections import defaultdict
from collections.abc import Iterable, Iterator
from pathlib import Path

ROOT = Path(__file__).parents[1]
_WORDED = re.compile(r"Text|Phrase|dict\[str, str]")
_PASSING_ON = {"choose", "word", "plain"}  # They return what they are given.
_Function = ast.FunctionDef | ast.AsyncFunctionDef


def called(call: ast.Call) -> str:
    return _name(call.func)


def _name(node: ast.AST) -> str:
    return getattr(node, "id", None) or getattr(node, "attr", None) or ""


class Code:
    def __init__(self, folder: Path) -> None:
        self.calls: dict[str, list[ast.Call]] = defaultdict(list)
        self.files: dict[ast.AST, str] = {}
        self._outer: dict[ast.AST, ast.AST] = {}  # The function, class or module around a node.
        self._bound: dict[str, list[ast.AST]] = defaultdict(list)  # What each name is given.
        self._returns: dict[ast.AST, list[ast.AST]] = defaultdict(list)
        self._classes: dict[str, list[ast.ClassDef]] = defaultdict(list)
        self._fields: dict[str, list[str]] = defaultdict(list)
        for file in sorted(folder.rglob("*.py")):
            module = ast.parse(file.read_bytes())
            self._index(module, module, file.relative_to(folder.parent).as_posix())

    def arguments(self, name: str, parameter: str) -> Iterator[ast.AST]:
        """Whatever is given for one field of the dataclasses of this name."""
        for each in self._classes[name]:
            yield from self._given(name, _field_names(each), parameter)

    def functions(self, name: str) -> list[ast.AST]:
        return self._defined(name)

    def decorated(self, decorator: str) -> Iterator[ast.AST]:
        for node in self.files:
            if isinstance(node, _Function) and _is_decorated(node, decorator):
                yield node

    def origins(self, node: ast.AST) -> Iterable[ast.AST]:
        """One step back from a value, or from a collection to what it holds."""
        match node:
            case ast.Name(name):
                return self._look_up(name, node)
            case ast.Attribute(value, "items" | "values" | "get" | "word"):
                return [value]
            case ast.Attribute(owner, name):
                # Such as `doubt.choices`, of the class Doubt. Many classes have a `text`.
                holders = [c for c in self._fields[name] if _name(owner) in ("self", c.lower())]
                fields = [value for holder in holders for value in self.arguments(holder, name)]
                return [*fields, *self._defined(name, ast.ClassDef), *self._defined(name)]
            case ast.Call(function, given, keywords):
                name = called(node)
                is_ours = any(
                    isinstance(each, _Function) and not _is_decorated(each, "phrase")
                    for each in self._bound[name]
                )
                if name in self._classes:
                    return []
                if (is_ours and name not in _PASSING_ON) or name == "get":
                    return [function]
                return [function, *given, *(keyword.value for keyword in keywords)]
            case ast.FunctionDef() | ast.AsyncFunctionDef():
                return [] if _is_plain(node.returns) else self._returns[node]
            case ast.IfExp(_, one, other) | ast.BinOp(one, _, other):
                return [one, other]
            case ast.Dict(_, many) | ast.BoolOp(_, many) | ast.List(many) | ast.Tuple(many):
                return many
            case ast.ListComp(one) | ast.GeneratorExp(one) | ast.DictComp(_, one):
                return [one]
            case ast.Subscript(one) | ast.Starred(one) | ast.Await(one) | ast.Lambda(_, one):
                return [one]
        return []

    def _look_up(self, name: str, node: ast.AST) -> list[ast.AST]:
        scope = node
        while not isinstance(scope, ast.Module):
            scope = self._outer[scope]
            found = [each for each in self._bound[name] if self._outer[each] is scope]
            if isinstance(scope, _Function):
                names = [each.arg for each in scope.args.args if each.arg != "self"]
                declared = [*scope.args.args, *scope.args.kwonlyargs]
                if any(each.arg == name and not _is_plain(each.annotation) for each in declared):
                    defaults = dict(zip(names[::-1], scope.args.defaults[::-1], strict=False))
                    found += [defaults[name]] if name in defaults else []
                    return [*found, *self._given(scope.name, names, name)]
                if any(each.arg == name for each in declared):
                    return found
            if found and not isinstance(scope, ast.ClassDef):
                return found
        return self._defined(name)

    def _defined(self, name: str, scope: type[ast.AST] = ast.Module) -> list[ast.AST]:
        return [each for each in self._bound[name] if isinstance(self._outer[each], scope)]

    def _given(self, function: str, parameters: list[str], wanted: str) -> Iterator[ast.AST]:
        for call in self.calls[function]:
            named = [(keyword.arg, keyword.value) for keyword in call.keywords]
            pairs = [*zip(parameters, call.args, strict=False), *named]
            yield from (value for name, value in pairs if name == wanted)

    def _index(self, node: ast.AST, scope: ast.AST, file: str) -> None:
        self._outer[node], self.files[node] = scope, file
        match node:
            case ast.Call():
                self.calls[called(node)].append(node)
            case ast.Assign([target, *_], value) | ast.AugAssign(target, _, value):
                self._bind(target, value)
            case ast.AnnAssign(target, _, ast.expr() as value) | ast.NamedExpr(target, value):
                self._bind(target, value)
            case ast.For(target, value) | ast.comprehension(target, value):
                self._bind(target, value)
            case ast.Return(ast.expr() as value):
                self._returns[scope].append(value)
            case ast.FunctionDef(name) | ast.AsyncFunctionDef(name):
                self._bound[name].append(node)
                scope = node
            case ast.ClassDef(name):
                self._classes[name].append(node)
                for field in _field_names(node):
                    self._fields[field].append(name)
                scope = node
        for child in ast.iter_child_nodes(node):
            self._index(child, scope, file)

    def _bind(self, target: ast.AST, value: ast.AST) -> None:
        match target, value:
            case ast.Tuple(targets), ast.Tuple(values) if len(targets) == len(values):
                for pair in zip(targets, values, strict=True):
                    self._bind(*pair)
            case ast.Tuple(targets), _:
                for each in targets:
                    self._bind(each, value)
            case ast.Subscript(collection), _:
                self._bind(collection, value)
            case ast.Name(name), _:
                self._bound[name].append(value)


def _is_decorated(function: _Function, decorator: str) -> bool:
    return decorator in map(_name, function.decorator_list)


def _is_plain(annotation: ast.expr | None) -> bool:
    """Whether the type can hold no message."""
    return not (annotation and _WORDED.search(ast.unparse(annotation)))


def _field_names(dataclass: ast.ClassDef) -> list[str]:
    return [_name(each.target) for each in dataclass.body if isinstance(each, ast.AnnAssign)]
