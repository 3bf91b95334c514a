#import "Common/ShaderLib/GLSLCompat.glsllib"
#import "dev/vicinity/builtin/GltfSurface.glsllib"

uniform mat4 g_ViewMatrix;

void main() {
    if (baseColour().a < 0.5) {
        discard;
    }
    // jME's ambient occlusion reads the normal in view space, with z away from the eye.
    vec3 normal = (g_ViewMatrix * vec4(meshNormal() * side(), 0.0)).xyz;
    gl_FragColor = vec4(normal * vec3(0.5, 0.5, -0.5) + 0.5, 1.0);
}
