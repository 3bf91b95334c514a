#import "Common/ShaderLib/GLSLCompat.glsllib"

uniform mat4 g_ViewMatrix;
uniform mat4 g_ProjectionMatrix;
attribute vec2 inTexCoord;
varying vec3 direction;

void main() {
    vec2 zoom = vec2(g_ProjectionMatrix[0][0], g_ProjectionMatrix[1][1]);
    vec4 viewRay = vec4((inTexCoord + g_ProjectionMatrix[2].xy) / zoom, -1.0, 0.0);
    // Multiplying from the left undoes the camera's rotation.
    direction = (viewRay * g_ViewMatrix).xyz;
    // The sky bucket moves every depth to the far plane.
    gl_Position = vec4(inTexCoord, 0.0, 1.0);
}
