#import "Common/ShaderLib/GLSLCompat.glsllib"
#import "dev/vicinity/builtin/GltfSurface.glsllib"
#import "dev/vicinity/builtin/GltfLights.glsllib"

// A pass that only adds a further batch of lights.
uniform bool g_LaterPass;
// A pass that only writes the depth of what is not see-through.
uniform bool g_DepthPass;

uniform float m_Metallic;
uniform float m_Roughness;
uniform vec4 m_Specular;
uniform float m_Glossiness;
uniform float m_NormalScale;
uniform float m_NormalType;
uniform float m_AoStrength;
uniform sampler2D m_MetallicRoughnessMap;
uniform sampler2D m_MetallicMap;
uniform sampler2D m_RoughnessMap;
uniform sampler2D m_SpecularGlossinessMap;
uniform sampler2D m_NormalMap;
uniform sampler2D m_LightMap;

const float NEARLY_SOLID = 0.99;
const float SMOOTHEST = 0.03;
const vec3 DIELECTRIC_REFLECTANCE = vec3(0.04);

#ifdef NORMAL_MAP
// A tangent, and the sign of its bitangent, from the way that the map lies on the triangle. Its v runs downwards.
vec4 tangentOfTheMap(vec3 normal) {
    vec2 uvAcross = dFdx(normalUv);
    vec2 uvUp = dFdy(normalUv);
    float turn = sign(uvAcross.x * uvUp.y - uvAcross.y * uvUp.x);
    vec3 alongU = (dFdx(fromCamera) * uvUp.y - dFdy(fromCamera) * uvAcross.y) * turn;
    vec3 alongV = (dFdy(fromCamera) * uvAcross.x - dFdx(fromCamera) * uvUp.x) * turn;
    return vec4(alongU, -sign(dot(cross(normal, alongU), alongV)));
}

vec3 mapped(vec3 normal) {
#ifdef TANGENTS
    vec4 along = worldTangent;
#else
    vec4 along = tangentOfTheMap(normal);
#endif
    vec3 tangent = along.xyz - normal * dot(normal, along.xyz);
    tangent *= inversesqrt(max(dot(tangent, tangent), 1e-30));
    vec3 bump = texture2D(m_NormalMap, normalUv).xyz * 2.0 - 1.0;
    bump *= vec3(m_NormalScale, m_NormalScale * m_NormalType, 1.0);
    return normalize(mat3(tangent, cross(normal, tangent) * along.w, normal) * bump + normal * 1e-4);
}
#endif

void readGloss(vec3 base, inout Surface surface) {
#ifdef SPECULAR_GLOSSINESS
    vec4 gloss = vec4(m_Specular.rgb, m_Glossiness);
#ifdef SPECULAR_GLOSSINESS_MAP
    gloss *= texture2D(m_SpecularGlossinessMap, glossUv);
#endif
    surface.diffuse = base * (1.0 - max(gloss.r, max(gloss.g, gloss.b)));
    surface.specular = gloss.rgb;
    float roughness = 1.0 - gloss.a;
#else
    float metallic = m_Metallic;
    float roughness = m_Roughness;
#ifdef METALLIC_ROUGHNESS_MAP
    vec4 both = texture2D(m_MetallicRoughnessMap, glossUv);
    metallic *= both.b;
    roughness *= both.g;
#endif
#ifdef METALLIC_MAP
    metallic *= texture2D(m_MetallicMap, glossUv).r;
#endif
#ifdef ROUGHNESS_MAP
    roughness *= texture2D(m_RoughnessMap, glossUv).r;
#endif
    metallic = clamp(metallic, 0.0, 1.0);
    surface.diffuse = base * (1.0 - metallic);
    surface.specular = mix(DIELECTRIC_REFLECTANCE, base, metallic);
#endif
    surface.roughness = clamp(roughness, SMOOTHEST, 1.0);
}

float unoccluded() {
    float open = 1.0;
#if defined(PACKED_OCCLUSION) && defined(METALLIC_ROUGHNESS_MAP)
    open = texture2D(m_MetallicRoughnessMap, glossUv).r;
#elif defined(LIGHT_MAP) && defined(LIGHT_MAP_OCCLUDES)
    open = texture2D(m_LightMap, lightUv).r;
#endif
    return mix(1.0, open, m_AoStrength);
}

vec3 lit(vec3 base) {
    Surface surface;
    surface.position = g_CameraPosition + fromCamera;
    surface.toEye = -normalize(fromCamera);
    surface.normal = meshNormal();
#ifdef NORMAL_MAP
    surface.normal = mapped(surface.normal);
#endif
    surface.normal *= side();
    readGloss(base, surface);
    vec3 light = directLight(surface);
    if (!g_LaterPass) {
        light += indirectLight(surface) * unoccluded() + emission();
#if defined(LIGHT_MAP) && !defined(LIGHT_MAP_OCCLUDES)
        light += surface.diffuse * texture2D(m_LightMap, lightUv).rgb;
#endif
    }
    return light;
}

void main() {
    vec4 base = baseColour();
#ifndef IGNORE_ALPHA
    if (g_DepthPass && base.a < NEARLY_SOLID) {
        discard;
    }
#endif
#ifdef UNLIT
    gl_FragColor = vec4(g_LaterPass ? vec3(0.0) : base.rgb + emission(), base.a);
#else
    gl_FragColor = vec4(lit(base.rgb), base.a);
#endif
}
