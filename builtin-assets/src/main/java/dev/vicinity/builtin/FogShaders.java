package dev.vicinity.builtin;

import com.jme3.asset.AssetKey;
import com.jme3.asset.AssetManager;

/**
 * Mends the linear fog of jME's single-pass and PBR shaders, in an asset manager's cache. As they come, the first does
 * not compile with fog; both measure it at vertices, which hides a wide ground even underfoot; and both add its colour
 * again for every further batch of lights.
 */
final class FogShaders {
    private static final String MENDED = "// Fog mended by Vicinity.\n";

    /** Of the passes over a geometry, only the first is given ambient light. */
    private static final String FOG_IN_FIRST_PASS = "m_FogColor * sign(length(g_AmbientLightColor.rgb))";

    private FogShaders() {}

    static void mend(AssetManager assets) {
        rewrite(
                assets,
                "Common/MatDefs/Light/SPLighting.frag",
                // The shader declares the fog uniforms itself, and again through an import.
                new Edit("#if defined(USE_FOG)", "#if 0"),
                new Edit("varying float fog_distance;", """
                        uniform vec4 g_AmbientLightColor;
                        #ifdef VERTEX_LIGHTING
                        varying float fog_distance;
                        #else
                        #define fog_distance length(vPos)
                        #endif
                        """),
                new Edit("getFogLinear(gl_FragColor, m_FogColor", "getFogLinear(gl_FragColor, " + FOG_IN_FIRST_PASS));
        String pbrFog = "gl_FragColor = MaterialFog_calculateFogColor(vec4(gl_FragColor));";
        rewrite(assets, "Common/MatDefs/Light/PBRLighting.frag", new Edit(pbrFog, """
                        #if defined(FOG_LINEAR) && defined(USE_AMBIENT_LIGHT)
                        gl_FragColor.rgb = getFogLinear(
                                gl_FragColor, %s, m_LinearFog.x, m_LinearFog.y, distance(g_CameraPosition, wpos)).rgb;
                        #else
                        %s
                        #endif
                        """.formatted(
                        FOG_IN_FIRST_PASS, pbrFog)));
    }

    private record Edit(String from, String to) {}

    private static void rewrite(AssetManager assets, String shader, Edit... edits) {
        AssetKey<String> key = new AssetKey<>(shader);
        String source = assets.loadAsset(key);
        if (source.endsWith(MENDED)) {
            return;
        }
        for (Edit edit : edits) {
            if (!source.contains(edit.from())) {
                throw new IllegalStateException(shader + " is not that of jME 3.8.1: it lacks " + edit.from());
            }
            source = source.replace(edit.from(), edit.to());
        }
        assets.addToCache(key, source + "\n" + MENDED);
    }
}
