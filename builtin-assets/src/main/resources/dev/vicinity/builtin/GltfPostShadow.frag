#import "Common/ShaderLib/GLSLCompat.glsllib"
#import "Common/ShaderLib/Shadows.glsllib"
#import "dev/vicinity/builtin/GltfSurface.glsllib"

#for i=0..6 ( $0 )
uniform mat4 m_LightViewProjectionMatrix$i;
#endfor
uniform vec3 m_LightPos;
uniform vec3 m_LightDir;
uniform vec2 m_FadeInfo;

vec4 inShadowMap(mat4 lightViewProjection, vec3 position) {
    vec4 clip = lightViewProjection * vec4(position, 1.0);
    return vec4(0.5 * (clip.xyz + clip.w), clip.w);
}

void main() {
    float cover = baseColour().a;
    vec3 position = g_CameraPosition + fromCamera;
#for i=0..6 ( $0 )
    vec4 inMap$i = inShadowMap(m_LightViewProjectionMatrix$i, position);
#endfor
    vec3 ray = position - m_LightPos;
#if defined(POINTLIGHT)
    float light = getPointLightShadows(vec4(position, 1.0), m_LightPos,
            m_ShadowMap0, m_ShadowMap1, m_ShadowMap2, m_ShadowMap3, m_ShadowMap4, m_ShadowMap5,
            inMap0, inMap1, inMap2, inMap3, inMap4, inMap5);
#elif defined(PSSM)
    ray = m_LightDir;
    float light = getDirectionalLightShadows(m_Splits, clipDepth,
            m_ShadowMap0, m_ShadowMap1, m_ShadowMap2, m_ShadowMap3, inMap0, inMap1, inMap2, inMap3);
#else
    float light = dot(ray, m_LightDir) < 0.0 ? 1.0 : getSpotLightShadows(m_ShadowMap0, inMap0);
#endif
#if !defined(BACKFACE_SHADOWS) && !defined(UNLIT)
    // A face that is turned from the light is dark already.
    cover *= step(dot(meshNormal() * side(), ray), 0.0);
#endif
#ifdef FADE
    cover *= clamp(1.0 - (clipDepth - m_FadeInfo.x) * m_FadeInfo.y, 0.0, 1.0);
#endif
    gl_FragColor = vec4(vec3(mix(1.0, light, m_ShadowIntensity * cover)), 1.0);
}
