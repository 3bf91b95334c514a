#import "Common/ShaderLib/GLSLCompat.glsllib"

uniform vec4 m_Horizon;
uniform vec4 m_Zenith;
varying vec3 direction;

void main() {
    float haze = 1.0 - max(normalize(direction).y, 0.0);
    haze *= haze;
    haze *= haze;
    // Easing in at the horizon keeps fogged things from standing out against the sky.
    gl_FragColor = mix(m_Zenith, m_Horizon, smoothstep(0.0, 1.0, haze));
}
