#import "Common/ShaderLib/GLSLCompat.glsllib"
#import "Common/ShaderLib/Instancing.glsllib"
#import "Common/ShaderLib/Skinning.glsllib"
#import "Common/ShaderLib/MorphAnim.glsllib"
#import "dev/vicinity/builtin/Normals.glsllib"
#import "dev/vicinity/builtin/GltfVaryings.glsllib"

attribute vec3 inPosition;
attribute vec3 inNormal;
attribute vec4 inTangent;
attribute vec4 inColor;
attribute vec2 inTexCoord;
#for i=2..9 ( $0 )
attribute vec2 inTexCoord$i;
#endfor

uniform float m_PointSize;
uniform mat3 m_BaseColorMapTransform;
uniform mat3 m_MetallicRoughnessMapTransform;
uniform mat3 m_SpecularGlossinessMapTransform;
uniform mat3 m_NormalMapTransform;
uniform mat3 m_LightMapTransform;
uniform mat3 m_EmissiveMapTransform;

// A constant choice, so that the sets which are not read take up no attribute.
#define LATER_SET(n) (n == 4 ? inTexCoord5 : n == 5 ? inTexCoord6 : n == 6 ? inTexCoord7 : inTexCoord8)
#define SET(n) (n == 0 ? inTexCoord : n == 1 ? inTexCoord2 : n == 2 ? inTexCoord3 : n == 3 ? inTexCoord4 : LATER_SET(n))
#define TRANSFORM(uv, matrix) uv = (matrix * vec3(uv, 1.0)).xy

void placeTextures() {
    baseColourUv = glossUv = normalUv = lightUv = emissiveUv = inTexCoord;
#ifdef BASE_COLOUR_MAP_SET
    baseColourUv = SET(BASE_COLOUR_MAP_SET);
#endif
#ifdef BASE_COLOUR_MAP_TRANSFORM
    TRANSFORM(baseColourUv, m_BaseColorMapTransform);
#endif
#ifdef METALLIC_ROUGHNESS_MAP_SET
    glossUv = SET(METALLIC_ROUGHNESS_MAP_SET);
#endif
#ifdef METALLIC_ROUGHNESS_MAP_TRANSFORM
    TRANSFORM(glossUv, m_MetallicRoughnessMapTransform);
#endif
#ifdef SPECULAR_GLOSSINESS_MAP_SET
    glossUv = SET(SPECULAR_GLOSSINESS_MAP_SET);
#endif
#ifdef SPECULAR_GLOSSINESS_MAP_TRANSFORM
    TRANSFORM(glossUv, m_SpecularGlossinessMapTransform);
#endif
#ifdef NORMAL_MAP_SET
    normalUv = SET(NORMAL_MAP_SET);
#endif
#ifdef NORMAL_MAP_TRANSFORM
    TRANSFORM(normalUv, m_NormalMapTransform);
#endif
#if defined(LIGHT_MAP_SET)
    lightUv = SET(LIGHT_MAP_SET);
#elif defined(SEPARATE_TEXCOORD)
    lightUv = inTexCoord2;
#endif
#ifdef LIGHT_MAP_TRANSFORM
    TRANSFORM(lightUv, m_LightMapTransform);
#endif
#ifdef EMISSIVE_MAP_SET
    emissiveUv = SET(EMISSIVE_MAP_SET);
#endif
#ifdef EMISSIVE_MAP_TRANSFORM
    TRANSFORM(emissiveUv, m_EmissiveMapTransform);
#endif
}

void main() {
    vec4 position = vec4(inPosition, 1.0);
    vec3 normal = inNormal;
    vec3 tangent = inTangent.xyz;
#ifdef NUM_MORPH_TARGETS
    Morph_Compute(position, normal);
#endif
#ifdef NUM_BONES
    Skinning_Compute(position, normal, tangent);
#endif
    gl_Position = TransformWorldViewProjection(position);
    gl_PointSize = m_PointSize;
    clipDepth = gl_Position.z;
    fromCamera = TransformWorld(position).xyz - g_CameraPosition;
    worldNormal = vicinity_worldNormal(normal);
#ifdef TANGENTS
    worldTangent = vec4(vicinity_worldTangent(tangent), inTangent.w * vicinity_handedness());
#else
    worldTangent = vec4(0.0);
#endif
#ifdef VERTEX_COLOUR
    vertexColour = inColor;
#else
    vertexColour = vec4(1.0);
#endif
    placeTextures();
}
