import { figure } from '../harness/statistics';
import { printTable, verdict } from '../harness/table';

export type Finding = { name: string; value: number; unit: string; under?: number };

export function printFindings(title: string, findings: Finding[]): void {
  printTable(
    [title, 'Measured', 'Target'],
    findings.map(({ name, value, unit, under }) => [
      name,
      `${figure(value)} ${unit}`,
      under === undefined ? '' : `under ${figure(under)}: ${verdict(value < under)}`,
    ]),
  );
}
