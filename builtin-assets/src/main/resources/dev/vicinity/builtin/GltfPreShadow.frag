#import "Common/ShaderLib/GLSLCompat.glsllib"
#import "dev/vicinity/builtin/GltfSurface.glsllib"

void main() {
    // A shadow map has no shades, so glass casts none, and a blended leaf casts its outline.
    if (baseColour().a < 0.5) {
        discard;
    }
    gl_FragColor = vec4(1.0);
}
