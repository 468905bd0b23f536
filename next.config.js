/** @type {(phase: string) => import('next').NextConfig} */
export default function nextConfig(phase) {
  return {
    // A folder for each port lets several development servers share a checkout.
    distDir: phase === 'phase-development-server' ? `.next-dev/${process.env.PORT || 3000}` : '.next',
    // `npm run typecheck` checks the types. Next leaves a tsconfig alone when it extends another.
    typescript: { ignoreBuildErrors: true, tsconfigPath: 'tsconfig.next.json' },
    turbopack: { root: import.meta.dirname },
    images: { unoptimized: true },
    poweredByHeader: false,
    devIndicators: false,
    logging: { incomingRequests: false },
    agentRules: false,
    experimental: { agentUpgrade: false },
  };
}
