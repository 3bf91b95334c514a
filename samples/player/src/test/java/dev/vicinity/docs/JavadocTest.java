package dev.vicinity.docs;

import static org.assertj.core.api.Assertions.assertThat;

import com.sun.source.tree.ClassTree;
import com.sun.source.tree.CompilationUnitTree;
import com.sun.source.tree.MethodTree;
import com.sun.source.tree.ModifiersTree;
import com.sun.source.tree.Tree;
import com.sun.source.tree.VariableTree;
import com.sun.source.util.JavacTask;
import com.sun.source.util.TreePath;
import com.sun.source.util.Trees;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import javax.lang.model.element.Modifier;
import javax.tools.JavaCompiler;
import javax.tools.StandardJavaFileManager;
import javax.tools.ToolProvider;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Every public member of the packages that a game uses has Javadoc. */
class JavadocTest {
    private static final Path ROOT = Path.of("..", "..");
    private static final Pattern PUBLIC = Pattern.compile(
            "(runtime/\\w+|builtin-assets)/src/main/java/(?!.*/internal/).*|lua-bindings/src/main/java/dev/vicinity/lua/\\w+\\.java");

    @Test
    void noPublicMemberLacksIt() throws IOException {
        List<Path> sources;
        try (Stream<Path> files = Files.walk(ROOT)) {
            sources = files.filter(file -> file.toString().endsWith(".java")
                            && PUBLIC.matcher(ROOT.relativize(file).toString().replace('\\', '/'))
                                    .matches())
                    .toList();
        }
        assertThat(sources).hasSizeGreaterThan(50);
        assertThat(undocumented(sources)).isEmpty();
    }

    @Test
    void aMemberWithoutItIsFound(@TempDir Path folder) throws IOException {
        Path source = Files.writeString(folder.resolve("Door.java"), """
                /** A door. */
                public class Door {
                    /** Opens it. */
                    public void open() {}
                    public void shut() {}
                    void oil() {}
                    /** A kind. */
                    public enum Kind { OAK }
                }""");
        assertThat(undocumented(List.of(source))).containsExactly("Door.shut()", "Door.Kind.OAK");
    }

    private static List<String> undocumented(List<Path> sources) throws IOException {
        JavaCompiler compiler = ToolProvider.getSystemJavaCompiler();
        try (StandardJavaFileManager files = compiler.getStandardFileManager(null, null, StandardCharsets.UTF_8)) {
            JavacTask task = (JavacTask)
                    compiler.getTask(null, files, null, null, null, files.getJavaFileObjectsFromPaths(sources));
            List<String> found = new ArrayList<>();
            for (CompilationUnitTree unit : task.parse()) {
                unit.getTypeDecls()
                        .forEach(type ->
                                visit(new TreePath(new TreePath(unit), type), "", false, Trees.instance(task), found));
            }
            return found;
        }
    }

    private static void visit(TreePath path, String prefix, boolean inInterface, Trees trees, List<String> found) {
        ModifiersTree modifiers;
        String name;
        if (path.getLeaf() instanceof ClassTree type) {
            modifiers = type.getModifiers();
            name = type.getSimpleName().toString();
        } else if (path.getLeaf() instanceof MethodTree method) {
            modifiers = method.getModifiers();
            name = method.getName()
                    + method.getParameters().stream()
                            .map(each -> each.getName().toString())
                            .collect(Collectors.joining(",", "(", ")"));
        } else if (path.getLeaf() instanceof VariableTree field) {
            modifiers = field.getModifiers();
            name = field.getName().toString();
        } else {
            return;
        }
        Set<Modifier> flags = modifiers.getFlags();
        if (flags.contains(Modifier.PRIVATE)
                || !(inInterface || flags.contains(Modifier.PUBLIC) || flags.contains(Modifier.PROTECTED))) {
            return;
        }
        if (trees.getDocComment(path) == null
                && !modifiers.getAnnotations().toString().contains("@Override")) {
            found.add(prefix + name);
        }
        if (path.getLeaf() instanceof ClassTree type) {
            for (Tree member : type.getMembers()) {
                visit(
                        new TreePath(path, member),
                        prefix + name + ".",
                        type.getKind() == Tree.Kind.INTERFACE,
                        trees,
                        found);
            }
        }
    }
}
