export { WaitingPage as default } from '@/components/composer/waiting-page';
