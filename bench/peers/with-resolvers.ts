// Restate's SDK needs `Promise.withResolvers`, which Node 20 lacks.
if (!Object.hasOwn(Promise, 'withResolvers')) {
  Promise.withResolvers = <T>(): PromiseWithResolvers<T> => {
    const resolvers = {} as PromiseWithResolvers<T>;
    resolvers.promise = new Promise<T>((resolve, reject) => Object.assign(resolvers, { resolve, reject }));
    return resolvers;
  };
}
