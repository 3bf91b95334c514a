package dev.vicinity.lua.compiler;

import dev.vicinity.lua.compiler.Token.Kind;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.function.Function;
import org.luaj.vm2.LuaValue;
import org.luaj.vm2.Prototype;
import org.luaj.vm2.Upvaldesc;

/**
 * A function that is compiled apart from those around it, because LuaJ counts their locals towards its limit of 200.
 *
 * <p>The outer code gets a stub that only mentions the function's free names, which shows which of them are outer
 * variables. The real function is compiled after a declaration of those, and takes the stub's place.
 */
final class SeparateFunction {
    private final Function<List<Token>, Prototype> compiler;

    /** Its tokens, with a stub for each of {@link #inner}. */
    private final List<Token> outline = new ArrayList<>();

    private final List<SeparateFunction> inner = new ArrayList<>();

    private SeparateFunction(Function<List<Token>, Prototype> compiler, List<Token> tokens, int bodyStart) {
        this.compiler = compiler;
        outline.addAll(tokens.subList(0, bodyStart));
        int at = bodyStart;
        while (at < tokens.size()) {
            List<Token> function = tokens.get(at).is("function") ? functionAt(tokens, at) : List.of();
            if (function.isEmpty()) {
                outline.add(tokens.get(at++));
            } else {
                SeparateFunction nested = new SeparateFunction(compiler, function, indexOf(function, ")") + 1);
                inner.add(nested);
                outline.addAll(nested.stub());
                at += function.size();
            }
        }
    }

    static Prototype compileChunk(List<Token> tokens, Function<List<Token>, Prototype> compiler) {
        SeparateFunction chunk = new SeparateFunction(compiler, tokens, 0);
        return chunk.replaceStubs(compiler.apply(chunk.outline));
    }

    /** Empty if it has no end or no list of parameters, which the compiler will report. */
    private static List<Token> functionAt(List<Token> tokens, int start) {
        int depth = 0;
        for (int at = start; at < tokens.size(); at++) {
            Token token = tokens.get(at);
            if (token.is("function") || token.is("do") || token.is("if")) {
                depth++;
            } else if (token.is("end") && --depth == 0) {
                List<Token> function = tokens.subList(start, at + 1);
                int close = indexOf(function, ")");
                return indexOf(function, "(") < close && close < function.size() ? function : List.of();
            }
        }
        return List.of();
    }

    private List<Token> stub() {
        Set<String> names = new LinkedHashSet<>(List.of("_ENV"));
        addGlobalsAndFields(compileAfter(List.of()), names);
        List<Token> stub = new ArrayList<>(outline.subList(0, indexOf(outline, ")") + 1));
        Token end = outline.get(outline.size() - 1);
        names.forEach(name -> stub.add(code(name + "()", end)));
        stub.add(end);
        return stub;
    }

    private static void addGlobalsAndFields(Prototype function, Set<String> names) {
        Arrays.stream(function.k).filter(Literals::isName).forEach(name -> names.add(name.tojstring()));
        Arrays.stream(function.p).forEach(nested -> addGlobalsAndFields(nested, names));
    }

    private Prototype compileAfter(List<String> outerNames) {
        int open = indexOf(outline, "(");
        Token first = outline.get(0);
        List<Token> chunk = new ArrayList<>();
        outerNames.stream()
                .filter(name -> !name.equals("_ENV"))
                .forEach(name -> chunk.add(code("local " + name, first)));
        chunk.add(code("return function (", first));
        if (indexOf(outline, ":") < open) {
            chunk.add(code(outline.get(open + 1).is(")") ? "self" : "self,", first));
        }
        chunk.addAll(outline.subList(open + 1, outline.size()));
        chunk.add(new Token(
                Kind.END, "", LuaValue.NIL, outline.get(outline.size() - 1).line()));
        return compiler.apply(chunk).p[0];
    }

    private Prototype replaceStubs(Prototype compiled) {
        Arrays.setAll(compiled.p, i -> inner.get(i).compileInPlaceOf(compiled.p[i]));
        return compiled;
    }

    private Prototype compileInPlaceOf(Prototype stub) {
        List<String> outerNames = Arrays.stream(stub.upvalues)
                .map(variable -> variable.name.tojstring())
                .toList();
        Prototype real = replaceStubs(compileAfter(outerNames));
        real.linedefined = stub.linedefined;
        Upvaldesc[] used = real.upvalues;
        Arrays.setAll(used, i -> stub.upvalues[outerNames.indexOf(used[i].name.tojstring())]);
        return real;
    }

    /** The size of the list if it is not there. */
    private static int indexOf(List<Token> tokens, String symbol) {
        int at = 0;
        while (at < tokens.size() && !tokens.get(at).is(symbol)) {
            at++;
        }
        return at;
    }

    private static Token code(String text, Token onLineOf) {
        return new Token(Kind.SYMBOL, text, LuaValue.NIL, onLineOf.line());
    }
}
