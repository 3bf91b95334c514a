#import "Common/ShaderLib/GLSLCompat.glsllib"
#import "dev/vicinity/builtin/GltfSurface.glsllib"

void main() {
    gl_FragColor = vec4(emission(), baseColour().a);
}
