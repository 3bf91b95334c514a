package dev.vicinity.builtin.internal;

import static java.util.Objects.requireNonNull;

import com.jme3.shader.Shader;
import com.jme3.shader.Shader.ShaderSource;
import com.jme3.shader.UniformBinding;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.nio.charset.StandardCharsets;
import java.util.regex.Pattern;

/**
 * Adds to a shader before it is compiled: a main function around its own, and true normals in place of jME's. A shader
 * that lacks what a step looks for goes without that step.
 */
final class ShaderText {
    private static final String MENDED = "// Mended by Vicinity.\n";
    private static final String AFTER_INSTANCING = "// -- end import Common/ShaderLib/Instancing.glsllib --\n";
    private static final String PROJECTION_INVERSE = "g_ProjectionMatrixInverse";

    private static final Pattern MAIN = Pattern.compile("\\bvoid\\s+main\\s*\\(");
    private static final Pattern WRITES_COLOUR = Pattern.compile("\\bgl_FragColor(\\.\\w+)?\\s*=");

    /** jME gathers these at the top, where they must stay. */
    private static final Pattern EXTENSIONS = Pattern.compile("\\A(\\s*#extension.*\\n)*");

    private static final String NORMALS = resource("Normals.glsllib");
    private static final String SHADOWS = resource("SunShadows.glsllib");
    private static final String VERTEX_END = resource("FinishVertex.glsllib");
    private static final String FRAGMENT_END = resource("FinishFragment.glsllib");

    private ShaderText() {}

    static void mend(Shader shader) {
        ShaderSource vertex = stage(shader, Shader.ShaderType.Vertex);
        ShaderSource fragment = stage(shader, Shader.ShaderType.Fragment);
        if (vertex.getSource().endsWith(MENDED)) {
            return;
        }
        String vertexText = withTrueNormals(vertex.getSource());
        if (MAIN.matcher(vertexText).find()
                && MAIN.matcher(fragment.getSource()).find()
                && WRITES_COLOUR.matcher(fragment.getSource()).find()) {
            String declaration =
                    vertexText.contains(PROJECTION_INVERSE) ? "" : "uniform mat4 " + PROJECTION_INVERSE + ";\n";
            vertexText = wrapped(vertexText, declaration + VERTEX_END);
            boolean shaded = fragment.getDefines().contains("VICINITY_SHADOWS ");
            String fragmentText = withTrueFacing(fragment.getSource());
            fragment.setSource(
                    shaded
                            ? wrapped(withShadedSun(fragmentText), SHADOWS + FRAGMENT_END)
                            : wrapped(fragmentText, FRAGMENT_END));
            if (shaded || fragment.getDefines().contains("VICINITY_FOG ")) {
                shader.addUniformBinding(UniformBinding.ProjectionMatrixInverse);
            }
        }
        vertex.setSource(vertexText + "\n" + MENDED);
        shader.addUniformBinding(UniformBinding.WorldMatrix);
        shader.addUniformBinding(UniformBinding.ViewMatrix);
    }

    /** Turns the switches of jME's fog into those of ours. */
    static void renameFogDefines(Shader shader) {
        for (ShaderSource stage : shader.getSources()) {
            stage.setDefines(stage.getDefines().replaceAll("#define (?:USE_)?FOG", "#define VICINITY_FOG"));
        }
    }

    private static String withTrueNormals(String vertex) {
        int at = vertex.indexOf(AFTER_INSTANCING);
        if (at < 0) {
            return vertex;
        }
        // jME's shaders pass a tangent, under this name, to the functions for normals.
        String rest = vertex.substring(at)
                .replaceAll("\\bTransformWorldNormal\\s*\\(\\s*modelSpaceTan", "vicinity_worldTangent(modelSpaceTan")
                .replaceAll("\\bTransformNormal\\s*\\(\\s*modelSpaceTan", "vicinity_viewTangent(modelSpaceTan")
                .replaceAll("\\bTransformWorldNormal\\b", "vicinity_worldNormal")
                .replaceAll("\\bTransformNormal\\b", "vicinity_viewNormal")
                .replace("TransformWorld(vec4(inNormal,0.0))", "vec4(vicinity_worldNormal(inNormal), 0.0)")
                .replace("TransformWorld(vec4(inNormal, 0.0))", "vec4(vicinity_worldNormal(inNormal), 0.0)");
        if (rest.contains("Tangent(modelSpaceTan")) {
            rest = rest.replaceAll("\\binTangent\\.w\\b", "(inTangent.w * vicinity_handedness())");
        }
        return vertex.substring(0, at) + NORMALS + rest;
    }

    private static String withTrueFacing(String fragment) {
        return EXTENSIONS
                .matcher(fragment.replace("gl_FrontFacing", "vicinity_frontFacing()"))
                .replaceFirst("$0bool vicinity_frontFacing();\n");
    }

    /** A single-pass shader reads the colour of each light under this name. */
    private static String withShadedSun(String fragment) {
        return EXTENSIONS
                .matcher(fragment.replace("g_LightData[i]", "vicinity_shaded(g_LightData[i])"))
                .replaceFirst("$0vec4 vicinity_shaded(vec4 light);\n");
    }

    private static String wrapped(String text, String end) {
        return MAIN.matcher(text).replaceAll("void vicinity_main(") + "\n" + end;
    }

    private static ShaderSource stage(Shader shader, Shader.ShaderType type) {
        return shader.getSources().stream()
                .filter(each -> each.getType() == type)
                .findFirst()
                .orElseThrow();
    }

    private static String resource(String name) {
        try (InputStream text = ShaderText.class.getResourceAsStream("/dev/vicinity/builtin/" + name)) {
            return new String(requireNonNull(text, name).readAllBytes(), StandardCharsets.UTF_8);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}
