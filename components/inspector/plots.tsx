import type { ReactNode } from 'react';

/** One value for each bucket. Null is a gap. */
export type Series = { name: string; color: string; values: (number | null)[]; dashes?: string };

// A plot is one unit wide for each bucket and one unit high, stretched to fit.

export function Bars({ series, top }: { series: Series[]; top: number }): ReactNode {
  return series.map(({ name, color, values }, layer) => (
    <g key={name} fill={color}>
      {values.map((value, at) => {
        const stacked = series.slice(0, layer + 1).reduce((sum, below) => sum + (below.values[at] ?? 0), 0);
        return !!value && <rect key={at} x={at + 0.12} width={0.76} y={1 - stacked / top} height={value / top} />;
      })}
    </g>
  ));
}

export function Steps({ series: { color, values }, top }: { series: Series; top: number }): ReactNode {
  const edge = values
    .map((value, at) => `${at},${1 - (value ?? 0) / top} ${at + 1},${1 - (value ?? 0) / top}`)
    .join(' ');
  return (
    <>
      <polygon points={`0,1 ${edge} ${values.length},1`} fill={color} opacity={0.15} />
      <polyline points={edge} fill="none" stroke={color} strokeWidth={1.5} vectorEffect="non-scaling-stroke" />
    </>
  );
}

/** On a logarithmic scale, since waits run from milliseconds to days. */
export function Lines({ series, bottom, top }: { series: Series[]; bottom: number; top: number }): ReactNode {
  return series.map(({ name, color, values, dashes }) => {
    const points = values.map((value, at) => value && `${at + 0.5},${Math.log(top / value) / Math.log(top / bottom)}`);
    const line = points.map((point, at) => (point ? `${points[at - 1] ? 'L' : 'M'}${point}` : '')).join('');
    const lone = points.map((point, at) => (point && !points[at - 1] && !points[at + 1] ? `M${point}h0` : '')).join('');
    return (
      <g key={name} fill="none" stroke={color} strokeLinecap="round" strokeLinejoin="round">
        <path d={line} strokeWidth={1.5} strokeDasharray={dashes} vectorEffect="non-scaling-stroke" />
        <path d={lone} strokeWidth={5} vectorEffect="non-scaling-stroke" />
      </g>
    );
  });
}

type PlotProps = {
  label: string;
  buckets: number;
  /** What the top of the plot stands for. */
  top: string;
  pointed: number | undefined;
  onPoint: (bucket: number | undefined) => void;
  children: ReactNode;
};

export function Plot({ label, buckets, top, pointed, onPoint, children }: PlotProps): ReactNode {
  return (
    <div className="mt-auto">
      <p className="h-4 text-[0.625rem] text-muted-foreground tabular-nums">{top}</p>
      <svg
        role="img"
        aria-label={label}
        viewBox={`0 0 ${buckets} 1`}
        preserveAspectRatio="none"
        className="h-10 w-full overflow-visible border-y [border-top-style:dashed] @2xl:h-16"
        onPointerLeave={() => onPoint(undefined)}
      >
        {children}
        {Array.from({ length: buckets }, (_, at) => (
          <rect
            key={at}
            x={at}
            width={1}
            height={1}
            className="fill-foreground"
            opacity={at === pointed ? 0.1 : 0}
            // Not on enter: a menu that closes leaves the pointer here by accident.
            onPointerMove={() => onPoint(at)}
          />
        ))}
      </svg>
    </div>
  );
}
